import { Key } from "../../core/machine"
import { Random } from "../../core/random"

export const COLUMNS = 20
export const ROWS = 9
export const START_ROW = 4

/** A cell is `x * NEXT_COLUMN + y`, so that shifts and masks take it apart. */
export const NEXT_COLUMN = 16
export const NO_CELL = -1
const WHOLE_WIDTH = COLUMNS * NEXT_COLUMN
/** The lowest of each cell's three bits in a column. */
const EVERY_ROW = 0x1249249

/** What lies in a cell. A snake's cell says which way the body bends there, plus 1 for a bump. */
export enum Ground {
  Free = 0,
  Wall = 1,
  BendsLeft = 2,
  Straight = 4,
  BendsRight = 6,
}

export function cellAt(x: number, y: number): number {
  return x * NEXT_COLUMN + y
}

/** The next cell in a direction, wrapping round at the edges. */
export function neighbour(cell: number, heading: Key): number {
  if (heading === Key.Up) return cell & 15 ? cell - 1 : cell + ROWS - 1
  if (heading === Key.Down) return (cell & 15) < ROWS - 1 ? cell + 1 : cell - ROWS + 1
  cell += heading === Key.Right ? NEXT_COLUMN : WHOLE_WIDTH - NEXT_COLUMN
  return cell < WHOLE_WIDTH ? cell : cell - WHOLE_WIDTH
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
    this.columns = columns.slice()
    while (this.columns.length < COLUMNS) this.columns.push(0)
  }

  get(cell: number): Ground {
    return (this.columns[cell >> 4] >> ((cell & 15) * 3)) & 7
  }

  set(cell: number, ground: Ground): void {
    const columns = this.columns
    const shift = (cell & 15) * 3
    columns[cell >> 4] = (columns[cell >> 4] & ~(7 << shift)) | (ground << shift)
  }

  /** A free cell, or NO_CELL if there is none. It skips full columns, so it is quick on any field. */
  randomFreeCell(random: Random): number {
    const first = random.below(COLUMNS)
    for (let i = first; i < first + COLUMNS; i += 1) {
      const x = i < COLUMNS ? i : i - COLUMNS
      const column = this.columns[x]
      const free = ~(column | (column >> 1) | (column >> 2)) & EVERY_ROW
      if (!free) continue
      let y = random.below(ROWS)
      while (!((free >> (y * 3)) & 1)) y = y ? y - 1 : ROWS - 1
      return cellAt(x, y)
    }
    return NO_CELL
  }
}
