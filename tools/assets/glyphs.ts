import { join } from "node:path"
import { quote, UserError } from "../../lib/errors"
import { listFiles } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { packColumns, readSheet } from "./sheet"

/** Each character's columns of pixels, without the gap that follows it. */
export type Glyphs = Map<string, number[]>

export const FONT_NAMES = ["text", "inverse", "bold", "tiny"] as const
export type FontName = (typeof FONT_NAMES)[number]

/** The most columns that a character has, with its gap. */
export const GLYPH_BYTES = 8

/** Characters that word processors put in, and what looks the same on the screen. */
const STAND_INS: [RegExp, string][] = [
  [/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, ""],
  [/[\t\p{Zs}]/gu, " "],
  [/[\u2010\u2011\u2212]/g, "-"],
  [/\u2012/g, "–"],
  [/\u2015/g, "—"],
  [/[\u02bc\u2032\u00b4]/g, "’"],
  [/[\u02bb\u201b]/g, "‘"],
  [/\u2033/g, "”"],
  [/\u201f/g, "“"],
  [/\u00b5/g, "μ"],
]

export function withStandIns(text: string): string {
  return STAND_INS.reduce((so, [pattern, standIn]) => so.replace(pattern, standIn), text)
}

const read = new Map<string, Glyphs>()
/** By font and character. */
const made = new Map<string, number[] | undefined>()

/** Reads assets/fonts/NAME.txt, and any NAME-*.txt beside it. */
export function readGlyphs(name: string): Glyphs {
  const known = read.get(name)
  if (known) return known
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
        if (character.length !== 1 || glyphs.has(character)) {
          throw new UserError(
            `${place}: ${quote(word)} must be one character up to U+FFFF, drawn only once.`,
          )
        }
        if (drawing.length > 8 || drawing[0].length >= GLYPH_BYTES) {
          throw new UserError(`${place}: ${quote(word)} is too large. Keep it within 7×8.`)
        }
        glyphs.set(character, packColumns(drawing))
      })
    }
  }
  read.set(name, glyphs)
  return glyphs
}

/** Has the fonts' files read again, since a checkout's may be edited while `brick play` runs. */
export function forgetGlyphs(): void {
  read.clear()
  made.clear()
}

export function heightOf(font: FontName): number {
  return font === "tiny" ? 5 : 8
}

/** A character's columns with the gap after them, or undefined if the fonts lack it. */
export function glyphOf(character: string, font: FontName): number[] | undefined {
  const key = font + character
  if (!made.has(key)) made.set(key, makeGlyph(character, font))
  return made.get(key)
}

function makeGlyph(character: string, font: FontName): number[] | undefined {
  const plain = withStandIns(character)
  if (!plain) return []
  const columns = readGlyphs("text").get(plain)
  if (!columns) return undefined
  if (font === "tiny") return tinyGlyphOf(plain)
  if (font === "bold") return [...embolden(columns), 0]
  return [...columns, 0].map((column) => (font === "inverse" ? column ^ 255 : column))
}

/** The columns of a line of text, or undefined if the fonts lack any of it. */
export function columnsOf(text: string, font: FontName): number[] | undefined {
  const glyphs = [...text].map((character) => glyphOf(character, font))
  return glyphs.every((glyph) => glyph !== undefined) ? glyphs.flat() : undefined
}

/** Names the characters of a text that the fonts lack, as in `"☃" (U+2603)`. Empty if none. */
export function missingFrom(text: string): string {
  return [...new Set(text)]
    .filter((character) => character !== "\n" && !glyphOf(character, "text"))
    .map((character) => {
      const point = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")
      return `${quote(character)} (U+${point})`
    })
    .join(", ")
}

/** Five rows are too few for most accents, and for small Greek and Cyrillic letters. */
function tinyGlyphOf(character: string): number[] {
  const glyphs = readGlyphs("tiny")
  const bare = (text: string): string => text.normalize("NFKD").replace(/\p{Mark}/gu, "")
  const capital = character.toUpperCase()
  const isLatin = /\p{Script=Latin}/u.test(character)
  const spellings = isLatin ? [bare(character), capital] : [capital, bare(capital)]
  const spelling = [character, ...spellings].find((text) => [...text].every((c) => glyphs.has(c)))
  const columns = [...(spelling ?? "?")].flatMap((each) => [...(glyphs.get(each) ?? []), 0])
  return columns.slice(0, GLYPH_BYTES)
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
