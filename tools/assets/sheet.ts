import { quote, UserError } from "../../lib/errors"
import { readSections } from "./lines"

/** Rows of `#` for ink, `.` for blank and, in a game's sprites, `-` for see-through. */
export type Drawing = string[]

/** A `= names` line and the drawings that stand side by side under it. */
export interface Block {
  names: string[]
  drawings: Drawing[]
  /** The file and line, for messages. */
  place: string
}

/** Reads the text format that fonts, sprites and pictures share. `pixels` are those allowed. */
export function readSheet(file: string, pixels = "#."): Block[] {
  const { heading, sections } = readSections(file)
  if (heading.length) {
    throw new UserError(`${heading[0].place}: a drawing needs a line such as "= name" above it.`)
  }
  return sections.map(({ words: names, place, rows }) => {
    if (!rows.length) throw new UserError(`${place}: nothing is drawn. Add rows of # and .`)
    const widths = rows[0].words.map((row) => row.length).join()
    for (const { words, place } of rows) {
      const stray = [...words.join("")].find((pixel) => !pixels.includes(pixel))
      if (stray) {
        const allowed = [...pixels].join(" and ")
        throw new UserError(`${place}: ${quote(stray)} is no pixel. Draw with ${allowed}`)
      }
      const found = words.map((row) => row.length).join()
      if (found !== widths) {
        throw new UserError(`${place}: the row is ${found} wide. Make it ${widths}, as above.`)
      }
    }
    const drawings = rows[0].words.map((_, frame) => rows.map(({ words }) => words[frame]))
    return { names, drawings, place }
  })
}

/** A drawing whose every pixel comes from a function. */
export function drawingOf(
  width: number,
  height: number,
  pixelAt: (x: number, y: number) => string,
): Drawing {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => pixelAt(x, y)).join(""),
  )
}

/** The bytes of a one-bit DeviceScript image: column by column, eight pixels down to a byte. */
export function packColumns(drawing: Drawing): number[] {
  const stride = Math.ceil(drawing.length / 8)
  const bytes = new Array<number>(drawing[0].length * stride).fill(0)
  drawing.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      if (row[x] === "#") bytes[x * stride + (y >> 3)] |= 1 << (y & 7)
    }
  })
  return bytes
}
