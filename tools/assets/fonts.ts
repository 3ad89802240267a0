import { join } from "node:path"
import { quote, UserError } from "../../lib/errors"
import { listFiles } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { packColumns, readSheet } from "./sheet"

/** Each character's columns of pixels, without the gap that follows it. */
export type Glyphs = Map<string, number[]>

const GLYPH_BYTES = 8
const NEWLINE = 10
const FIRST_SPARE_CODE = 127

/** Reads assets/fonts/NAME.txt, and any NAME-*.txt beside it. */
export function readGlyphs(name: string): Glyphs {
  const folder = join(PACKAGE_ROOT, "assets/fonts")
  const glyphs: Glyphs = new Map()
  for (const file of listFiles(folder, ".txt").filter((file) => file.split(/[-.]/)[0] === name)) {
    for (const { names, drawings, place } of readSheet(join(folder, file))) {
      if (names.length !== drawings.length) {
        throw new UserError(
          `${place}: ${names.length} characters are named and ${drawings.length} drawn. Make them agree.`,
        )
      }
      names.forEach((word, index) => {
        const character = word === "space" ? " " : word
        const drawing = drawings[index]
        if ([...character].length !== 1 || glyphs.has(character)) {
          throw new UserError(`${place}: ${quote(word)} must be one character, drawn only once.`)
        }
        if (drawing.length > 8 || drawing[0].length >= GLYPH_BYTES) {
          throw new UserError(`${place}: ${quote(word)} is too large. Keep it within 7×8.`)
        }
        glyphs.set(character, packColumns(drawing))
      })
    }
  }
  return glyphs
}

/** The byte that stands for each character: ASCII for itself, and the rest in order after it. */
export function characterCodes(glyphs: Glyphs): Map<string, number> {
  let spare = FIRST_SPARE_CODE
  const codes = new Map([["\n", NEWLINE]])
  for (const character of glyphs.keys()) {
    const ascii = character.charCodeAt(0)
    codes.set(character, ascii < FIRST_SPARE_CODE ? ascii : spare++)
  }
  if (spare > 256) {
    throw new UserError(`assets/fonts: there are ${spare - 256} characters too many. Remove some.`)
  }
  return codes
}

/**
 * A font as src/ui/text.ts draws it. Byte `code` is a character's advance, and its columns start
 * at `code * 8`. Byte 0 is the height. A line break is so wide that it ends any line.
 */
function packFont(glyphs: Glyphs, height: number): Uint8Array {
  const codes = characterCodes(glyphs)
  const font = new Uint8Array((Math.max(...codes.values()) + 1) * GLYPH_BYTES)
  for (const [character, code] of codes) {
    const columns = glyphs.get(character) ?? []
    font[code] = code === NEWLINE ? 255 : columns.length + 1
    font.set(columns, code * GLYPH_BYTES)
  }
  font[0] = height
  return font
}

function asciiOnly(glyphs: Glyphs, change = (columns: number[]): number[] => columns): Glyphs {
  const ascii = [...glyphs].filter(([character]) => character.charCodeAt(0) < FIRST_SPARE_CODE)
  return new Map(ascii.map(([character, columns]) => [character, change(columns)]))
}

function invert(font: Uint8Array): Uint8Array {
  return font.map((byte, index) => (index < 256 ? byte : ~byte))
}

export function compileFonts(): Map<string, Uint8Array> {
  const text = readGlyphs("text")
  const tiny = readGlyphs("tiny")
  return new Map([
    ["text", packFont(text, 8)],
    ["inverse", invert(packFont(asciiOnly(text), 8))],
    ["bold", packFont(asciiOnly(text, embolden), 8)],
    ["tiny", packFont(tiny, 5)],
  ])
}

/** Smears a glyph one pixel to the right; or, where that would close a gap, doubles its uprights. */
function embolden(columns: number[]): number[] {
  let room = GLYPH_BYTES - 1 - columns.length
  const isUpright = (column: number): boolean => (column & (column >> 1) & (column >> 2)) !== 0
  const hasGap = columns.some((column, x) => column & ~columns[x + 1] & columns[x + 2])
  if (room && !(hasGap && columns.some(isUpright))) {
    return [...columns, 0].map((column, x) => column | (columns[x - 1] ?? 0))
  }
  return columns.flatMap((column) =>
    isUpright(column) && room-- > 0 ? [column, column] : [column],
  )
}
