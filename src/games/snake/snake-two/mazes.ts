import { frameOf, Image, screen } from "pocket-brick"
import { MAZE_BITS, MAZES_NAMES } from "../assets"
import { COLUMNS, EVERY_ROW, Field, ROWS } from "../shared/field"

const PREVIEW_CELL = 3

/** In MAZE_BITS a cell is three pixels high, so each column of a frame is the word that a field keeps. */
const FIRST_COLUMN = 2
const COLUMN_BYTES = 4

/** The columns of a field that holds only a maze's walls. */
export function wallsOf(maze: number): number[] {
  const columns: number[] = []
  const first = FIRST_COLUMN + maze * COLUMNS * COLUMN_BYTES
  for (let x = 0; x < COLUMNS; x += 1) columns[x] = MAZE_BITS.getAt(first + x * COLUMN_BYTES, "i32")
  return columns
}

/** A paused game has its own walls, which the maze of that number may no longer match. */
export function hasWallsOf(field: Field, maze: number): boolean {
  if (!MAZES_NAMES[maze]) return false
  let at = FIRST_COLUMN + maze * COLUMNS * COLUMN_BYTES
  for (const column of field.columns) {
    // `Field.wallsIn`, written out: its calls would take a millisecond.
    const walls = column & ~((column >> 1) | (column >> 2)) & EVERY_ROW
    if (walls !== MAZE_BITS.getAt(at, "i32")) return false
    at += COLUMN_BYTES
  }
  return true
}

/** A maze in small, for the menu. */
export function drawPreview(maze: number): void {
  screen.fillRect(10, 10, 64, 31, 1)
  screen.fillRect(11, 11, 62, 29, 0)
  // MAZE_BITS has the top row of each cell. Stretching it is quicker than drawing wall by wall.
  const tops = Image.alloc(COLUMNS * PREVIEW_CELL, ROWS * PREVIEW_CELL, 1)
  const { width, height } = tops
  const bits = frameOf(MAZE_BITS, maze)
  const stretch = [0, 0, width, height, bits, 0, 0, COLUMNS, height, false, false] as const
  tops.blit(...stretch)
  for (let y = 0; y < PREVIEW_CELL; y += 1) screen.drawTransparentImage(tops, 12, 12 + y)
}
