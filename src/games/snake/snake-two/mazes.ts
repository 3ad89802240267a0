import { screen } from "pocket-brick"
import { MAZES } from "../assets"
import { COLUMNS, Field, Ground, ROWS } from "../shared/field"

/** A map is its width and height, then its tiles column by column. */
const FIRST_TILE = 2
const PREVIEW_CELL = 3

/** A word for each column of each maze. Working one out as a game starts would overrun the slice. */
const WALLS = Buffer.alloc(4 * COLUMNS * MAZES.length)
for (let maze = 0; maze < MAZES.length; maze += 1) {
  for (let cell = 0; cell < COLUMNS * ROWS; cell += 1) {
    if (MAZES[maze][FIRST_TILE + cell] !== Ground.Wall) continue
    const at = 4 * (maze * COLUMNS + ((cell / ROWS) | 0))
    WALLS.setAt(at, "i32", WALLS.getAt(at, "i32") + (Ground.Wall << ((cell % ROWS) * 3)))
  }
}

/** The columns of a field that holds only a maze's walls. */
export function wallsOf(maze: number): number[] {
  const columns: number[] = []
  for (let x = 0; x < COLUMNS; x += 1) columns[x] = WALLS.getAt(4 * (maze * COLUMNS + x), "i32")
  return columns
}

/** A paused game has its own walls, which the maze of that number may no longer match. */
export function hasWallsOf(field: Field, maze: number): boolean {
  if (!MAZES[maze]) return false
  const walls = wallsOf(maze)
  for (let x = 0; x < COLUMNS; x += 1) if (field.wallsIn(x) !== walls[x]) return false
  return true
}

/** A maze in small, for the menu. */
export function drawPreview(maze: number): void {
  const map = MAZES[maze]
  const fillRect = screen.fillRect
  fillRect(10, 10, 64, 31, 1)
  fillRect(11, 11, 62, 29, 0)
  for (
    let at = map.indexOf(Ground.Wall, FIRST_TILE);
    at > 0;
    at = map.indexOf(Ground.Wall, at + 1)
  ) {
    const x = ((at - FIRST_TILE) / ROWS) | 0
    const y = at - FIRST_TILE - x * ROWS
    fillRect(12 + x * PREVIEW_CELL, 12 + y * PREVIEW_CELL, PREVIEW_CELL, PREVIEW_CELL, 1)
  }
}
