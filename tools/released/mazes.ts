// Snake's mazes as src/generated/mazes, which games of version 1.0 may import.
import { join } from "node:path"
import { UserError } from "../../lib/errors"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import {
  cellAt,
  COLUMNS,
  Field,
  Ground,
  NEXT_COLUMN,
  ROWS,
  START_ROW,
} from "../../src/games/snake/shared/field"
import { readMaps } from "../assets/maps"
import { type Drawing, drawingOf } from "../assets/sheet"
import { packSprite } from "../assets/sprites"
import { hexLiteral } from "../build/source-text"
import { PACKAGE_ROOT } from "../paths"

export interface Maze {
  name: string
  /** The columns of a field that holds only the walls. */
  walls: number[]
  drawing: Drawing
}

const CELL = 4
const MARGIN = 2
const HEIGHT = ROWS * CELL + 2 * MARGIN

export function mazesModule(): string {
  const mazes = readMazes(join(PACKAGE_ROOT, "src/games/snake/mazes.map.txt"))
  const walls = new Uint8Array(Uint32Array.from(mazes.flatMap((maze) => maze.walls)).buffer)
  const corners = cellCorners()
  return `export const MAZE_NAMES = ${JSON.stringify(mazes.map((maze) => maze.name))}
export const MAZE_WALLS = ${hexLiteral(walls)}
export const MAZE_PICTURES = ${hexLiteral(packMazePictures(mazes))}
export const CELL_X = ${hexLiteral(corners.x)}
export const CELL_Y = ${hexLiteral(corners.y)}
`
}

export function readMazes(file: string): Maze[] {
  return readMaps(file).maps.map(({ name, tiles, place }) => {
    const drawing = tiles.map((row) => row.map((tile) => (tile ? "#" : ".")).join(""))
    if (drawing.length !== ROWS || drawing[0].length !== COLUMNS) {
      throw new UserError(`${place}: a maze must be ${COLUMNS} cells wide and ${ROWS} high.`)
    }
    if (drawing[START_ROW].slice(2, 14).includes("#")) {
      throw new UserError(
        `${place}: the snake starts in columns 3 to 14 of row 5. Leave them free.`,
      )
    }
    const field = new Field([])
    drawing.forEach((row, y) => {
      for (let x = 0; x < COLUMNS; x++)
        if (row[x] === "#") field.setGround(cellAt(x, y), Ground.Wall)
    })
    return { name, walls: field.columns, drawing }
  })
}

/** Each maze's walls as a whole picture, so that the handheld draws one in a single call. */
function packMazePictures(mazes: Maze[]): Uint8Array {
  return packSprite(
    mazes.map(({ drawing }) =>
      drawingOf(SCREEN_WIDTH, HEIGHT, (x, y) => (isInk(drawing, x, y) ? "#" : ".")),
    ),
  )
}

/** The left and the top pixel of each cell, by its number. The field is at the foot of the screen. */
function cellCorners(): { x: Uint8Array; y: Uint8Array } {
  const cells = new Uint8Array(COLUMNS * NEXT_COLUMN)
  return {
    x: cells.map((_, cell) => MARGIN + CELL * Math.floor(cell / NEXT_COLUMN)),
    y: cells.map((_, cell) => SCREEN_HEIGHT - HEIGHT + MARGIN + CELL * (cell % NEXT_COLUMN)),
  }
}

function isInk(maze: Drawing, x: number, y: number): boolean {
  // A dotted frame says that the edges are open.
  if (x === 0 || y === 0 || x === SCREEN_WIDTH - 1 || y === HEIGHT - 1) return (x + y) % 2 === 0
  const isWall = (dx: number, dy: number): boolean =>
    maze[Math.floor((y + dy - MARGIN) / CELL)]?.[Math.floor((x + dx - MARGIN) / CELL)] === "#"
  if (!isWall(0, 0)) return false
  // Walls are outlines with a speckled fill, which no snake can be taken for.
  const inside = [-1, 0, 1].every((dx) => [-1, 0, 1].every((dy) => isWall(dx, dy)))
  return !inside || (x % 2 === 0 && (x / 2 + y) % 2 === 0)
}
