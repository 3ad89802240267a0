import { toText } from "../../lib/bytes"
import { type CableFaults, type LinkedPair, linkedPair, type Place } from "../../sim/host/cable"
import { quote } from "../../lib/errors"
import type { Handheld, Launch } from "../../sim/host/handheld"
import { Ending } from "../../src/core/link"
import { Duel } from "../../src/games/snake/duel/rules"
import { COLUMNS, Field, Ground } from "../../src/games/snake/shared/field"
import { Snake, SNAKE_NUMBERS } from "../../src/games/snake/shared/snake"
import type { Program } from "../../lib/program"
import { buildSimulator } from "../build/program"
import type { Project } from "../project"
import { type Position, refusePosition } from "./position"
import { cellsOf, laySnake, parseCell, pointOf } from "../../src/games/snake/shared/positions.trace"

export const DUEL = "duel"

const FIELDS = ["player", "step", "snakes", "food", "over", "winner"]
const START_LIMIT_MS = 60_000

/** From src/main-duel.ts. */
interface DuelReport {
  step: number
  /** The field's columns, both snakes, and the food. */
  state: number[]
  ending: Ending
}

/** The simulator, able to open a duel and to report its steps. */
export function buildDuelSimulator(project: Project): Promise<Program> {
  return buildSimulator(project, undefined, "src/main-duel.ts")
}

/** The launch of handheld 1 or 2 of a duel. The first invites, and the second accepts. */
export function duelLaunch(launch: Launch, number: number): Launch {
  return { ...launch, options: [number - 1] }
}

/**
 * Links two handhelds that have a duel in their launch, and runs them until both show it. The
 * faults begin there, so that the same keys meet the same start.
 */
export function openDuel<H extends Handheld>(
  make: (place: Place) => H,
  faults: CableFaults = {},
): LinkedPair<H> {
  const pair = linkedPair(make, { seed: faults.seed })
  const started = new Set<Handheld>()
  const showing = new Set<Handheld>()
  for (const handheld of pair.handhelds) {
    onDuelReport(handheld, () => started.add(handheld))
    handheld.on("frame", () => started.has(handheld) && showing.add(handheld))
  }
  if (!pair.handhelds[0].clock.run(START_LIMIT_MS, () => showing.size === 2)) {
    throw new Error("the two handhelds did not find each other")
  }
  pair.cable.faults = faults
  return pair
}

/** Calls `print` with one handheld's own view of each step. */
export function traceDuel(
  handheld: Handheld,
  player: number,
  print: (position: Position) => void,
): void {
  onDuelReport(handheld, ({ step, state, ending }) => {
    const field = new Field(state.slice(0, COLUMNS))
    const snakes = [COLUMNS, COLUMNS + SNAKE_NUMBERS].map((at) => new Snake(field, state.slice(at)))
    const over = ending !== Ending.None
    print({
      player,
      step,
      snakes: snakes.map((snake) => cellsOf(snake).map(pointOf)),
      food: pointOf(state[state.length - 1]),
      over,
      ...(over && { winner: ending === Ending.Draw ? null : ending + 1 }),
    })
  })
}

/** The rules at a position. A field that it leaves out takes its value from a new game. */
export function duelAt(position: Position, seed: number): Duel {
  const stray = Object.keys(position).find((field) => !FIELDS.includes(field))
  if (stray) refusePosition(`a duel has no field ${quote(stray)}. Use "snakes" and "food".`)
  if (position.over) refusePosition("that duel is over. Pass an earlier line.")

  const duel = new Duel(seed, false)
  const { snakes, food } = position
  if (snakes !== undefined) {
    const isBody = (body: unknown): boolean => Array.isArray(body) && body.length > 1
    if (!Array.isArray(snakes) || snakes.length !== 2 || !snakes.every(isBody)) {
      refusePosition('"snakes" must be two lists of two or more cells, from head to tail.')
    }
    duel.field = new Field([])
    duel.snakes = (snakes as unknown[][]).map((body) => {
      const cells = body.map((point) => parseCell(point, "snakes"))
      if (cells.some((cell) => duel.field.get(cell) !== Ground.Free)) {
        refusePosition('the two "snakes" share a cell. Move one.')
      }
      return laySnake(duel.field, cells, false)
    })
  }
  if (food) duel.food = parseCell(food, "food")
  if (duel.field.get(duel.food) !== Ground.Free) {
    if (food) refusePosition('"food" is on a snake. Move it.')
    duel.food = duel.field.randomFreeCell(duel.random)
  }
  return duel
}

export function duelState({ field, snakes, food }: Duel): number[] {
  return [...field.columns, ...snakes.flatMap((snake) => snake.save()), food]
}

function onDuelReport(handheld: Handheld, listener: (report: DuelReport) => void): void {
  handheld.on("message", ({ topic, data }) => {
    if (topic === "brick/duel") listener(JSON.parse(toText(data)) as DuelReport)
  })
}
