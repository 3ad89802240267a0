import { quote, UserError } from "../../sim/errors"
import { displayPath, readText } from "../files"

/** Rows of `#` for ink and `.` for blank. */
export type Drawing = string[]

/** A `= names` line and the drawings that stand side by side under it. */
export interface Block {
  names: string[]
  drawings: Drawing[]
  /** The file and line, for messages. */
  place: string
}

/** Reads the text format that fonts, sprites, pictures and mazes share. */
export function readSheet(file: string): Block[] {
  const blocks: Block[] = []
  readText(file)
    .split("\n")
    .forEach((line, index) => {
      const place = `${displayPath(file)}:${index + 1}`
      const words = line.trim().split(/\s+/)
      if (words[0] === "" || words[0].startsWith("//")) return
      if (words[0] === "=") blocks.push({ names: words.slice(1), drawings: [], place })
      else addRow(blocks.at(-1), words, place)
    })
  for (const { names, drawings, place } of blocks) {
    if (!names.length) throw new UserError(`${place}: a name must follow the "=".`)
    if (!drawings.length) throw new UserError(`${place}: nothing is drawn. Add rows of # and .`)
  }
  return blocks
}

function addRow(block: Block | undefined, rows: string[], place: string): void {
  if (!block) throw new UserError(`${place}: a drawing needs a line such as "= name" above it.`)
  const stray = /[^#.]/u.exec(rows.join(""))
  if (stray) throw new UserError(`${place}: ${quote(stray[0])} is no pixel. Draw with # and .`)
  if (!block.drawings.length) block.drawings = rows.map(() => [])
  const widths = block.drawings.map((drawing, index) => (drawing[0] ?? rows[index]).length).join()
  const found = rows.map((row) => row.length).join()
  if (found !== widths) {
    throw new UserError(`${place}: the row is ${found} wide. Make it ${widths}, as above.`)
  }
  rows.forEach((row, index) => block.drawings[index].push(row))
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
