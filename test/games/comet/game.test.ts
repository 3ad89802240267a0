import { expect, test } from "vitest"
import { Kind, WAVES_NAMES } from "../../../src/games/comet/assets"
import { Flight } from "../../../src/games/comet/flight-rules"
import { ENDING, step } from "../../../src/games/comet/rules"
import { opsRun } from "../../../sim/vm/meters"
import { atHome, powerOn } from "../../support/handheld"
import { Player } from "../../support/player"
import { EXPERT, fly, NEWCOMER, pilot } from "./pilot"

const openAt = (flight, launch = {}) =>
  powerOn({ launch: { game: "comet", state: flight.save(), ...launch } })

/** The states that the game reports from now on. */
function statesOf(handheld) {
  const states = []
  handheld.on("game", ({ event, state }) => event !== "press" && states.push(state))
  return states
}

function flightOf(state) {
  const flight = new Flight()
  flight.load(state)
  return flight
}

const fullestSky = () =>
  fly(NEWCOMER, 1, 4, (flight) => {
    flight.lives = 5
    return flight.things.length === 16
  })

test("the VM plays a boss, its wreck and the next level just as Node does", () => {
  const flight = fly(EXPERT, 1, 2, ({ things }) =>
    things.some(({ kind, health }) => kind === Kind.Whale && health < 30),
  )
  const handheld = openAt(flight, { trace: true })
  const decide = pilot(EXPERT, 1)
  const states = statesOf(handheld)
  while (flight.level === 2 || flight.clock < 150) {
    const [steer] = decide(flight)
    const buttons = ["right", ...(steer ? [steer < 0 ? "up" : "down"] : [])]
    // A tap between two ticks counts as held for one.
    handheld.hold(...buttons)
    handheld.run(5)
    handheld.release(...buttons)
    handheld.clock.run(100, () => states.length > 0)
    step(flight, steer, true, false)
    expect(states.pop()).toEqual(flight.save())
  }
})

test("the top line and the ship, which its mask keeps clear of the skyline", () => {
  const flight = fly(EXPERT, 1, 0, () => true)
  const handheld = openAt(Object.assign(flight, { y: 35, clock: 60, score: 120 }))
  expect(handheld.frame.crop(0, 0, 18, 5)).toShow(`
    .#.#...#.#...#.#..
    #####.#####.#####.
    #####.#####.#####.
    .###...###...###..
    ..#.....#.....#...
  `)
  expect(handheld.shows("120", "tiny")).toBe(true)
  expect(handheld.frame.crop(1, 34, 12, 3)).toShow(`
    ...##.##....
    .#.########.
    ...######...
  `)
})

test("Left spends one nova however long it is held, and none as half of a pause", () => {
  const handheld = openAt(
    fly(EXPERT, 1, 0, () => true),
    { trace: true },
  )
  const states = statesOf(handheld)
  handheld.keys("hold:right wait:200 hold:left wait:2500 release:left release:right")
  expect(flightOf(states.at(-1)).novas).toBe(1)
  handheld.keys(
    "wait:100 hold:left wait:40 hold:right wait:100 release:left release:right wait:900",
  )
  expect(handheld.shows("Paused", "bold")).toBe(true)
  handheld.pick("Continue")
  expect(flightOf(states.at(-1))).toMatchObject({ novas: 1, novaX: 0 })
})

test("the fullest sky keeps every slice short, and falls silent when it is paused", () => {
  const handheld = openAt(fullestSky())
  const totals = [opsRun(handheld.vm)]
  handheld.on("yielded", () => totals.push(opsRun(handheld.vm)))
  handheld.keys("hold:right wait:300 left wait:1500 release:right")
  expect(handheld.tones.length).toBeGreaterThan(8)
  const slices = totals.slice(1).map((total, index) => total - totals[index])
  expect(Math.max(...slices)).toBeLessThanOrEqual(4000)
  handheld.keys("pause wait:1000").tones = []
  expect(handheld.keys("wait:3000").tones).toEqual([])
})

test("a level that was reached stays open after the power goes, and no later one", () => {
  const levelsOffered = (saves) => {
    const handheld = atHome({ saves }).pick("Comet")
    return [1, 2, 3].map(() => {
      handheld.pick("Level")
      return WAVES_NAMES.find((name) => handheld.shows(`Level: ${name}`, "inverse"))
    })
  }
  const handheld = openAt(fly(EXPERT, 1, 0, ({ leaving }) => leaving > 80))
  handheld.keys("wait:1000 pause wait:1000")
  expect(levelsOffered(handheld.saves)).toEqual(["Moon", "Rooftops", "Moon"])
})

test("the next level is open as soon as the boss falls", () => {
  const handheld = openAt(fly(EXPERT, 1, 0, ({ leaving }) => leaving > 0))
  const { saves } = handheld.keys("wait:1200 pause wait:1000")
  const later = atHome({ saves }).pick("Comet").pick("Level")
  expect(later.shows("Level: Moon", "inverse")).toBe(true)
})

test("with Fire on Auto the gun fires untouched, also in a game that was paused before", () => {
  const handheld = atHome({ launch: { seed: 1, trace: true } }).pick("Comet")
  const states = statesOf(handheld)
  const shotsAfter = (item) => {
    handheld.pick(item).keys("wait:2000")
    const { shots } = flightOf(states.at(-1))
    handheld.keys("pause wait:900").pick("Quit")
    return shots.filter((shot) => shot).length
  }
  expect(shotsAfter("New game")).toBe(0)
  expect(handheld.pick("Fire").shows("Fire: Auto", "inverse")).toBe(true)
  expect(shotsAfter("Continue")).toBeGreaterThan(1)
})

test("the ending plays out, and the game is won", () => {
  const flight = fly(EXPERT, 1, 0, ({ level, clock }) => level === ENDING && clock > 270)
  const handheld = openAt(flight)
  expect(handheld.shows("Home again!", "bold")).toBe(true)
  expect(handheld.keys("wait:4000").shows(String(flight.score))).toBe(true)
})

test("a flight with held buttons, a nova and a pause is the same in its replay", () => {
  const live = new Player().pick("Comet").pick("New game")
  live.keys("hold:right wait:4000 hold:up wait:350 release:up wait:3000 left wait:900")
  live.keys("release:right pause wait:900").pick("Continue")
  live.keys("hold:right hold:down wait:1400 release:down wait:4000 release:right wait:200")
  live.expectSameInReplay()
})
