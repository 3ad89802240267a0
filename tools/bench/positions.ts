import { COLUMNS, ROWS } from "../../src/games/snake/shared/field"
import { tracerOf } from "../run/modes"
import type { Position } from "../run/position"
import type { PausedGame } from "./saves"

// The paused games that scenes start from.

export const SNAKE_LENGTH = 100
const TOP_LEVEL = 9

function pausedAt(id: string, options: number[], position: Position): PausedGame {
  const state = tracerOf(id).stateFrom(position, 1, options)
  return { id, options, state, score: position.score as number }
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
