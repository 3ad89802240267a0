import { Rival } from "../../src/core/contract"
import { COLUMNS, ROWS } from "../../src/games/snake/shared/field"
import { PACKAGE_ROOT } from "../paths"
import { loadProject } from "../project"
import type { Position } from "../run/position"
import { tracerOf } from "../run/tracers"
import type { PausedGame } from "./saves"

// The paused games that scenes start from.

export const SNAKE_LENGTH = 100
const TOP_LEVEL = 9

const stock = loadProject(PACKAGE_ROOT)

export function pausedAt(
  id: string,
  options: number[],
  position: Position,
  rival = Rival.None,
): PausedGame {
  const state = tracerOf(stock, id, rival !== Rival.None).stateFrom(position, 1, options)
  return { id, options, state, score: position.score as number, rival }
}

/** A row's width to the right, then one down: a snake of up to 170 cells can follow it for ever. */
function spiral(index: number): number[] {
  const row = Math.floor(index / COLUMNS)
  return [(index - row) % COLUMNS, row % ROWS]
}

/** Snake II on the spiral, with its food a little way ahead. */
export function longSnake(level = TOP_LEVEL): PausedGame {
  const body = Array.from({ length: SNAKE_LENGTH }, (_, index) => spiral(SNAKE_LENGTH - index))
  const food = spiral(SNAKE_LENGTH + 10)
  return pausedAt("snake", [level - 1, 0], { body, heading: "right", level, food, score: 864 })
}

export function middlingTailBite(): PausedGame {
  const row = (y: number): number[][] => Array.from({ length: 10 }, (_, x) => [x, y])
  const body = [...row(4).reverse(), ...row(3)]
  return pausedAt("tail-bite", [0], { body, heading: "right", score: 170 })
}

/** Nearly every tile moves at the first press of Left, which also wins. */
export function crowded2048(): PausedGame {
  const board = [1024, 1024, 4, 8, 16, 16, 32, 64, 128, 128, 256, 512, 4, 4, 8, 16]
  return pausedAt("2048", [0], { board, score: 19_876 })
}

export function fresh2048(): PausedGame {
  return pausedAt("2048", [0], {})
}

/** The pit right of the cursor captures, and so ends the round in a draw. */
export function closingMancala(): PausedGame {
  return pausedAt(
    "mancala",
    [3],
    { pits: [0, 0, 0, 0, 1, 0, 11, 12, 0, 0, 13, 0, 0, 11], cursor: 3 },
    Rival.Person,
  )
}

/** The fifth level is to move, early enough in a game for its search to run to its limit. */
export function hardestMancala(): PausedGame {
  const pits = [4, 0, 1, 1, 7, 7, 2, 5, 0, 0, 7, 6, 6, 2]
  return pausedAt("mancala", [4], { pits, turn: 2 }, Rival.Computer)
}

/** The largest board, with only its first two pairs to find. */
export function closingPairs(): PausedGame {
  const places = Array.from({ length: 20 }, (_, place) => place)
  const position = {
    cards: places.map((place) => place >> 1),
    matched: places.slice(4),
    pairs: [4, 4],
  }
  return pausedAt("pairs", [0], position, Rival.Person)
}

// A state of Comet's is its fields, then a shot or 0 for each lane, then seven numbers for each thing:
// its kind, x, y, dx, dy, age and health. Places are in sixteenths of a pixel.
const [BULLET, GUNNER, CRAB, EYE] = [4, 9, 15, 18]
const LANES = 18

/** The last level, with all of its waves sent. */
function lastSky(lives: number, y: number, things: number[][]): number[] {
  const fields = [4, 600, 0, lives, 2, 2, y, 0, 0, 0, 0, 126, 0, 0, 1]
  return [...fields, ...Array<number>(LANES).fill(0), ...things.flat()]
}

const times = (count: number, make: (index: number) => number[]): number[][] =>
  Array.from({ length: count }, (_, index) => make(index))

/** As many things as the game allows, as they could be in play. */
export function fullestSky(): PausedGame {
  const gunners = times(15, (i) => [
    GUNNER,
    768 + i * 40,
    i % 2 ? 576 : 192,
    -8,
    0,
    (i * 5) % 64,
    3,
  ])
  const state = lastSky(5, 27, [...gunners, [EYE, 976, 288, 0, 0, 0, 130]])
  return { id: "comet", options: [0], state }
}

/**
 * Stays crowded for minutes: eight bosses that outlast the run keep every other place full, and a
 * ship with no lives cannot be hit. With Right held, 20 things are moving in the median frame.
 */
export function busiestSky(): number[] {
  const bosses = times(8, (i) => [CRAB, 900, 192 + i * 24, 0, 0, i * 21, 8000])
  const bullets = times(8, (i) => [BULLET, 512 + i * 64, 400 + i * 24, -18, 0, i, 1])
  return lastSky(0, 15, [...bosses, ...bullets])
}
