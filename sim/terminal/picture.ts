import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import type { Frame } from "../host/frame"

/** A way to draw pixels with characters. */
interface Cells {
  width: number
  height: number
  /** `dots` has a bit for each pixel of the cell, row by row. */
  character(dots: number): string
}

const HALF_BLOCKS: Cells = { width: 1, height: 2, character: (dots) => " ▀▄█"[dots] }

/** Unicode's bit for each dot of a Braille cell, row by row. */
const BRAILLE_BITS = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80]
const BRAILLE: Cells = {
  width: 2,
  height: 4,
  character: (dots) =>
    String.fromCharCode(
      BRAILLE_BITS.reduce((code, bit, dot) => ((dots >> dot) & 1 ? code | bit : code), 0x2800),
    ),
}

export const SMALLEST = {
  columns: SCREEN_WIDTH / BRAILLE.width,
  rows: SCREEN_HEIGHT / BRAILLE.height,
}

/** The frame as lines of text, as large as fits; undefined if it cannot fit. */
export function pictureOf(frame: Frame, columns: number, rows: number): string[] | undefined {
  const cells = [HALF_BLOCKS, BRAILLE].find(
    ({ width, height }) => columns * width >= SCREEN_WIDTH && rows * height >= SCREEN_HEIGHT,
  )
  if (!cells) return undefined
  const { width, height, character } = cells
  const cell = (column: number, row: number): string => {
    let dots = 0
    for (let dot = 0; dot < width * height; dot++) {
      const ink = frame.isInk(
        column * width + (dot % width),
        row * height + Math.floor(dot / width),
      )
      if (ink) dots |= 1 << dot
    }
    return character(dots)
  }
  return Array.from({ length: SCREEN_HEIGHT / height }, (_, row) =>
    Array.from({ length: SCREEN_WIDTH / width }, (_, column) => cell(column, row)).join(""),
  )
}
