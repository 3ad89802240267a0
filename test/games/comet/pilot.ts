import { Outcome, Random } from "pocket-brick"
import { Kind } from "../../../src/games/comet/assets"
import { begin, step } from "../../../src/games/comet/rules"

/**
 * Models of players. Each acts on what it saw `delay` ticks ago, thinks again every `rethink` ticks,
 * misjudges heights by up to `blur` pixels, watches only the nearest few things, and in one thought
 * out of `lapse` does nothing new.
 */
export const NEWCOMER = { delay: 10, rethink: 7, blur: 3, watches: 2, lapse: 4, isPractised: false }
export const REGULAR = { delay: 7, rethink: 5, blur: 2, watches: 4, lapse: 10, isPractised: true }
export const EXPERT = { delay: 5, rethink: 3, blur: 1, watches: 8, lapse: 40, isPractised: true }

const FORESIGHT = 26

/** Returns a function that is shown each tick's flight, and answers with `step`'s arguments. */
export function pilot(skill, seed) {
  const dice = new Random(seed)
  const seen = []
  let goal = 24
  let ticks = 0
  return (flight): [number, boolean, boolean] => {
    seen.push(flight.things.map((thing) => ({ ...thing })))
    if (seen.length > skill.delay + 1) seen.shift()
    let nova = false
    if (ticks++ % skill.rethink === 0 && dice.below(skill.lapse)) {
      const blur = () => dice.below(2 * skill.blur + 1) - skill.blur
      const things = seen[0]
        .map((thing) => ({
          ...thing,
          // Whoever has met a boss knows that it backs off before it rushes.
          dx: skill.isPractised && thing.dx === 4 ? -40 : thing.dx,
          x: (thing.x + thing.dx * skill.delay) / 16,
          y: (thing.y + thing.dy * skill.delay) / 16 + blur(),
        }))
        .filter((thing) => thing.kind !== Kind.Blast && thing.x + thing.width > 2)
        .sort((a, b) => a.x - b.x)
      const threats = things.filter((thing) => thing.health).slice(0, skill.watches)
      const target =
        things.find((thing) => !thing.health && thing.x < 45) ??
        things.find(
          (thing) => thing.kind > Kind.Bullet && thing.kind !== Kind.Spire && thing.x > 22,
        )
      const wanted = target ? target.y + target.height / 2 : 25
      const costs = Array.from({ length: 35 }, (_, index) => {
        const y = 10 + index
        return { y, cost: danger(flight.y, y, threats) + Math.abs(y - wanted) }
      })
      const best = costs.reduce((a, b) => (b.cost < a.cost ? b : a))
      goal = best.y
      nova = skill.isPractised && (best.cost > 150 || things.length > 9)
    }
    return [Math.sign(goal - flight.y), true, nova]
  }
}

function danger(from, to, threats) {
  let sum = 0
  for (const { x, y, dx, dy, width, height } of threats) {
    for (let tick = 1; tick < FORESIGHT; tick += 2) {
      const left = x + (dx * tick) / 16
      if (left > 12 || left + width < 3) continue
      const ship = from + Math.sign(to - from) * Math.min(tick, Math.abs(to - from))
      const gap = Math.abs(y + (dy * tick) / 16 + height / 2 - ship) - height / 2
      if (gap < 4) sum += gap < 2 ? 60 : 15
    }
  }
  return sum
}

/** Flies from a level until the game ends, or `isDone`, which sees every tick. */
export function fly(skill, seed, level = 0, isDone: (flight) => boolean = () => false) {
  const flight = begin(seed, level)
  const decide = pilot(skill, seed)
  while (flight.outcome === Outcome.Playing && !isDone(flight)) step(flight, ...decide(flight))
  return flight
}
