import { Key } from "../../src/core/machine"
import { cellAt, COLUMNS, neighbour, ROWS } from "../../src/games/snake/shared/field"
import { type Point, pointOf } from "../../src/games/snake/shared/positions.trace"

/** The way on from a cell, round a tour of the whole field: up and down the columns, home along the top. */
export function tourHeading(cell: number): Key {
  const [x, y] = pointOf(cell) as Point
  if (y === 0) return x === 0 ? Key.Down : Key.Left
  if (x % 2 === 0) return y === ROWS - 1 ? Key.Right : Key.Down
  return y === 1 && x < COLUMNS - 1 ? Key.Right : Key.Up
}

/** Every cell, in the order of the tour. A snake of any length can follow it for ever. */
export const TOUR = [cellAt(0, 0)]
while (TOUR.length < COLUMNS * ROWS) {
  const last = TOUR[TOUR.length - 1]
  TOUR.push(neighbour(last, tourHeading(last)))
}

/** A snake on the first cells of the tour, from head to tail. */
export function tourBody(length: number): Point[] {
  return TOUR.slice(0, length).map(pointOf).reverse() as Point[]
}
