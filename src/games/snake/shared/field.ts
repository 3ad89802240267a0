import { Key, Random } from "pocket-brick"

export const COLUMNS = 20
export const ROWS = 9
export const START_ROW = 4

/** A cell is `x * NEXT_COLUMN + y`, so that shifts and masks take it apart. */
export const NEXT_COLUMN = 16
export const NO_CELL = -1
const WHOLE_WIDTH = COLUMNS * NEXT_COLUMN
/** The lowest of each cell's three bits in a column. */
export const EVERY_ROW = 0x1249249

/** What lies in a cell. A snake's cell says which way the body bends there, plus BUMP if it bulges. */
export enum Ground {
  Free = 0,
  Wall = 1,
  BendsLeft = 2,
  Straight = 4,
  BendsRight = 6,
}

export const BUMP = 1

export function cellAt(x: number, y: number): number {
  return x * NEXT_COLUMN + y
}

/** By Key: from a cell to the next, and what to add to that after going over the edge. */
export const STEPS = [-1, NEXT_COLUMN, 1, -NEXT_COLUMN]
export const WRAPS = [ROWS, -WHOLE_WIDTH, -ROWS, WHOLE_WIDTH]

/** For each number that is a cell, its lowest bit in its column; for any other, OFF_FIELD or more. */
export const SHIFTS = Buffer.alloc(WHOLE_WIDTH)
for (let cell = 0; cell < WHOLE_WIDTH; cell += 1) SHIFTS[cell] = (cell & 15) * 3
export const OFF_FIELD = ROWS * 3

/** The next cell in a direction, wrapping round at the edges. */
export function neighbour(cell: number, heading: Key): number {
  cell += STEPS[heading]
  if (SHIFTS[cell] < OFF_FIELD) return cell
  return cell + WRAPS[heading]
}

/** The next cell in a direction, or NO_CELL at the edge. */
export function nextInside(cell: number, heading: Key): number {
  cell += STEPS[heading]
  return SHIFTS[cell] < OFF_FIELD ? cell : NO_CELL
}

/** The direction in which a body that came in along `heading` leaves a cell. */
export function wayOut(heading: Key, ground: Ground): Key {
  return (heading + (ground >> 1) + 2) & 3
}

/**
 * Walls and snakes, as one number a column with three bits a cell. A snake of any length is then
 * saved, restored and moved in the same few ops.
 */
export class Field {
  columns: number[]

  constructor(columns: number[]) {
    const own = (this.columns = [...columns])
    const given = columns.length
    // From the end, so that the array grows once.
    for (let x = COLUMNS - 1; x >= given; x -= 1) own[x] = 0
  }

  groundAt(cell: number): Ground {
    return (this.columns[cell >> 4] >> SHIFTS[cell]) & 7
  }

  setGround(cell: number, ground: Ground): void {
    this.add(cell, ground - this.groundAt(cell))
  }

  /** Changes a cell whose ground is known, in half the ops of `setGround`. */
  add(cell: number, change: number): void {
    this.columns[cell >> 4] = this.columns[cell >> 4] + (change << SHIFTS[cell])
  }

  /** A column with nothing but its walls. */
  wallsIn(x: number): number {
    const column = this.columns[x]
    return column & ~((column >> 1) | (column >> 2)) & EVERY_ROW
  }

  /** A free cell, or NO_CELL if there is none. It skips full columns, so it is quick on any field. */
  randomFreeCell(random: Random): number {
    const { columns } = this
    const roll = random.below(COLUMNS * ROWS)
    const first = roll % COLUMNS
    for (let i = first; i < first + COLUMNS; i += 1) {
      const x = i < COLUMNS ? i : i - COLUMNS
      const column = columns[x]
      const free = ~(column | (column >> 1) | (column >> 2)) & EVERY_ROW
      if (!free) continue
      let y = (roll / COLUMNS) | 0
      while (!((free >> (y * 3)) & 1)) y = y ? y - 1 : ROWS - 1
      return cellAt(x, y)
    }
    return NO_CELL
  }
}
