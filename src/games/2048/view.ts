import { drawText, frameOf, framesOf, Image, Key, playing, screen, TINY_FONT } from "pocket-brick"
import { BOARD, TILE } from "./assets"
import { CELLS, Slide } from "./rules"

const BOARD_TOP = 6
const BEST_LEFT = 56
const TILE_FRAMES = 22
const CELL_X = hex`00152a3f 00152a3f 00152a3f 00152a3f`
const CELL_Y = hex`08080808 12121212 1c1c1c1c 26262626`

/** By power of two. Play reaches 131072; a board that was set up by hand can merge beyond. */
let tileImages: Image[]
let boardImage: Image

/** Bound once, which saves a look-up for every tile. */
const drawImage = screen.drawImage

export function drawScoreLabel(): void {
  drawText("BEST", BEST_LEFT - 18, 0, TINY_FONT)
}

/** Scores only grow while they are on the screen, so the new digits cover the old. */
export function drawScore(): void {
  drawText("" + playing.score, 1, 0, TINY_FONT)
  drawText("" + Math.max(playing.best, playing.score), BEST_LEFT, 0, TINY_FONT)
}

export function drawTiles(tiles: number[]): void {
  drawEmptyBoard()
  for (let cell = 0; cell < CELLS; cell += 1) {
    if (tiles[cell]) drawImage(tileImages[tiles[cell]], CELL_X[cell], CELL_Y[cell])
  }
}

/** Draws the tiles on their way: two fifths along at `stage` 1, and four fifths at 2. */
export function drawSliding(slide: Slide, key: Key, stage: number): void {
  const { before, shifts } = slide
  // A shift counts 1 for each column of 21 pixels, and 4 for each row of 10.
  const across = key & 1 ? 8 * stage : 0
  const down = key & 1 ? 0 : stage
  drawEmptyBoard()
  for (let cell = 0; cell < CELLS; cell += 1) {
    if (before[cell]) {
      drawImage(
        tileImages[before[cell]],
        CELL_X[cell] + shifts[cell] * across,
        CELL_Y[cell] + shifts[cell] * down,
      )
    }
  }
}

/** The tiles have landed, and those that merged swell for a frame. */
export function drawLanded(slide: Slide): void {
  drawTiles(slide.after)
  for (const cell of slide.merges) {
    screen.fillRect(CELL_X[cell] - 1, CELL_Y[cell] - 1, 22, 11, 1)
    drawImage(tileImages[slide.after[cell]], CELL_X[cell], CELL_Y[cell])
  }
}

export function dropView(): void {
  boardImage = tileImages = undefined
}

function drawEmptyBoard(): void {
  if (!boardImage) {
    boardImage = frameOf(BOARD, 0)
    tileImages = framesOf(TILE, TILE_FRAMES)
  }
  drawImage(boardImage, 0, BOARD_TOP)
}
