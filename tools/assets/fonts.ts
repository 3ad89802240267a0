import { BLOCK_SIZE, FontByte, LETTER_BYTES, LINE_BREAK } from "../../src/core/font-format"
import { tableModule } from "../build/source-text"
import { FONT_NAMES, type FontName, GLYPH_BYTES, glyphOf, heightOf } from "./glyphs"

/** The byte that stands for each character beyond ASCII, in text that has one byte a character. */
export type CodePage = Map<string, number>

const NEWLINE = 10
const ASCII = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at))
const FIRST_LEAD_BYTE = 0xc0

/** A font for text of one byte a character, in the form that src/core/font-format.ts describes. */
export function packFont(name: FontName, page: CodePage = new Map()): Uint8Array {
  const codes = new Map([...ASCII.map((each) => [each, each.charCodeAt(0)] as const), ...page])
  const font = new Uint8Array((Math.max(...codes.values()) + 1) * GLYPH_BYTES)
  for (const [character, code] of codes) {
    const columns = glyphOf(character, name) ?? []
    font[code] = columns.length
    font.set(columns, code * GLYPH_BYTES)
  }
  font[FontByte.Height] = heightOf(name)
  font[NEWLINE] = LINE_BREAK
  return font
}

/** A font for UTF-8 text, with ASCII and these letters. */
export function packUtf8Font(name: FontName, letters: string[]): Uint8Array {
  const font = [...packFont(name)]
  font[FontByte.IsUtf8] = 1
  const addBlock = (fill: number): number => {
    while (font.length % BLOCK_SIZE) font.push(0)
    return font.push(...new Array<number>(BLOCK_SIZE).fill(fill)) / BLOCK_SIZE - 1
  }
  const addLetter = (letter: string): void => {
    const columns = glyphOf(letter, name) ?? []
    font.push(
      columns.length,
      ...columns,
      ...new Array<number>(LETTER_BYTES - 1 - columns.length).fill(0),
    )
  }
  /** Its first glyph is for whichever of its characters are not built in. */
  const addBlockOf = (members: string[]): number => {
    const block = addBlock(0)
    addLetter("?")
    members.forEach((letter, index) => {
      font[block * BLOCK_SIZE + ((Buffer.from(letter).at(-1) as number) % BLOCK_SIZE)] = index + 1
      addLetter(letter)
    })
    return block
  }

  const unknown = addBlockOf([])
  const unknownOfThree = addBlock(unknown)
  for (let lead = FIRST_LEAD_BYTE; lead < 256; lead += 1) {
    font[lead] = lead < 0xe0 ? unknown : unknownOfThree
  }
  const blockOf = (letter: string): number => Math.floor(letter.charCodeAt(0) / BLOCK_SIZE)
  for (const number of new Set(letters.map(blockOf))) {
    const members = letters.filter((letter) => blockOf(letter) === number)
    const [lead, second, third] = Buffer.from(members[0])
    if (third && font[lead] === unknownOfThree) font[lead] = addBlock(unknown)
    font[third ? font[lead] * BLOCK_SIZE + (second % BLOCK_SIZE) : lead] = addBlockOf(members)
  }
  return Uint8Array.from(font)
}

/** src/generated/fonts.ts for code whose strings are ASCII. The text font serves stories too. */
export function fontsModule(storyPage: CodePage, servesAllStories: boolean): string {
  return moduleOf(
    (name) => packFont(name, name === "text" ? storyPage : undefined),
    !servesAllStories,
  )
}

/** The same for code whose strings have other letters. */
export function utf8FontsModule(letters: string[]): string {
  return moduleOf((name) => packUtf8Font(name, letters), true)
}

function moduleOf(pack: (name: FontName) => Uint8Array, isBeyondAscii: boolean): string {
  const fonts = new Map(FONT_NAMES.map((name) => [name, pack(name)]))
  return `${tableModule(fonts, "_FONT")}/** Whether any text needs more than the text font's one byte a character. */
export const BEYOND_ASCII: boolean = ${isBeyondAscii}\n`
}
