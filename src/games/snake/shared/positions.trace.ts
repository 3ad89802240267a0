import type { Key } from "pocket-brick"
import { quote, refusePosition } from "pocket-brick/trace"
import { cellAt, COLUMNS, type Field, Ground, neighbour, NO_CELL, ROWS, wayOut } from "./field"
import { advance, hatch, type Snake } from "./snake"

export type Point = [x: number, y: number]

/** By Key. */
export const HEADINGS = ["up", "right", "down", "left"]

export function pointOf(cell: number): Point | null {
  return cell === NO_CELL ? null : [cell >> 4, cell & 15]
}

export function parseCell(point: unknown, field: string): number {
  const [x, y] = Array.isArray(point) && point.length === 2 ? (point as Point) : [NaN, NaN]
  const within = (value: number, limit: number): boolean =>
    Number.isInteger(value) && value >= 0 && value < limit
  if (within(x, COLUMNS) && within(y, ROWS)) return cellAt(x, y)
  return refusePosition(
    `${quote(point)} in "${field}" is no cell. Use [0,0] to [${COLUMNS - 1},${ROWS - 1}].`,
  )
}

/** A snake's cells from head to tail. */
export function cellsOf(snake: Snake): number[] {
  const cells = [snake.tail]
  for (let heading = snake.tailHeading; cells.length < snake.length;) {
    cells.unshift(neighbour(cells[0], heading))
    heading = wayOut(heading, snake.field.groundAt(cells[0]))
  }
  return cells
}

/** Lays a snake along `cells`, given from head to tail. */
export function laySnake(field: Field, cells: number[], wraps: boolean): Snake {
  const [tail, ...rest] = cells.toReversed()
  const name = (cell: number): string => JSON.stringify(pointOf(cell))
  const checkFree = (cell: number): void => {
    if (field.groundAt(cell) !== Ground.Free)
      refusePosition(`"body" has ${name(cell)} twice. List each cell once.`)
  }
  const snake = hatch(field, tail, HEADINGS.indexOf("right"), 1)
  for (const cell of rest) {
    const turn: Key = HEADINGS.findIndex((_, key) => neighbour(snake.head, key) === cell)
    if (turn < 0 || (!wraps && ![1, 16].includes(Math.abs(cell - snake.head)))) {
      refusePosition(
        `"body" jumps from ${name(cell)} to ${name(snake.head)}. Each cell must touch the next.`,
      )
    }
    checkFree(cell)
    if (snake.length === 1) snake.face(turn)
    snake.turn = snake.nextTurn = turn
    advance(snake, cell, true)
  }
  return snake
}
