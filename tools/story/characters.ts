import type { CodePage } from "../assets/fonts"
import { missingFrom, withStandIns } from "../assets/glyphs"

/** These have always had the codes from 127 on, and paused stories hold strings in those codes. */
export const FIXED_LETTERS =
  "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝŸÞŒàáâãäåæçèéêëìíîïðñòóôõöøùúûüýÿþœß" +
  "ĄĆČĎĘĚĞİŁŃŇŐŘŚŞŠŤŮŰŹŻŽąćčďęěğıłńňőřśşšťůűźżž‘’“”„«»–—…¡¿°£€Ăă"
const FIRST_CODE = 127
const CODES = Array.from({ length: 256 - FIRST_CODE }, (_, at) => FIRST_CODE + at)
/** Other alphabets borrow the codes of the accented letters, which come before the punctuation. */
const BORROWED_CODES = FIXED_LETTERS.indexOf("‘")

/** A story's text has one byte a character. This gives out the bytes beyond ASCII, as they are needed. */
export class Alphabet {
  readonly page: CodePage = new Map()
  private readonly characters = new Map<number, string>()

  /** A character that cannot be shown is left out, with a complaint. */
  encode(text: string, complain: (problem: string) => void): Uint8Array {
    const plain = withStandIns(text)
    if (/^[\n -~]*$/.test(plain)) return Uint8Array.from(Buffer.from(plain))
    checkLetters(plain, complain)
    const codes = [...plain].flatMap((character) => {
      if (missingFrom(character)) return []
      const code = character <= "~" ? character.charCodeAt(0) : this.codeOf(character)
      if (code !== undefined) return code
      complain(
        `the story has more than ${CODES.length} different characters beyond ASCII, which is the ` +
          "limit. Use fewer, or make it two stories.",
      )
      return []
    })
    return Uint8Array.from(codes)
  }

  decode(bytes: Uint8Array): string {
    const decodeOne = (code: number): string =>
      this.characters.get(code) ?? (code ? String.fromCharCode(code) : "")
    return Array.from(bytes, decodeOne).join("")
  }

  /** A character gets the same code in every wording of a story, unless another has taken it. */
  private codeOf(character: string): number | undefined {
    if (this.page.has(character)) return this.page.get(character)
    const fixed = FIXED_LETTERS.indexOf(character)
    const wanted = FIRST_CODE + (fixed < 0 ? character.charCodeAt(0) % BORROWED_CODES : fixed)
    const code = [wanted, ...CODES].find((each) => !this.characters.has(each))
    if (code === undefined) return undefined
    this.page.set(character, code)
    this.characters.set(code, character)
    return code
  }
}

export function checkLetters(text: string, complain: (problem: string) => void): void {
  const missing = missingFrom(text)
  if (missing) complain(`the font has no ${missing}. Use another character.`)
}

/** Adds a story's code page to one that stories share, unless they give a code two meanings. */
export function joinPages(shared: CodePage, page: CodePage): boolean {
  const meanings = new Map([...shared].map(([character, code]) => [code, character]))
  const agrees = [...page].every(
    ([character, code]) =>
      (meanings.get(code) ?? character) === character && (shared.get(character) ?? code) === code,
  )
  if (agrees) for (const [character, code] of page) shared.set(character, code)
  return agrees
}
