import { quote } from "../../lib/errors"
import { characterCodes, readGlyphs } from "../assets/fonts"

/** Characters that word processors put in, and what looks the same on the screen. */
const STAND_INS: [RegExp, string][] = [
  [/[\u00ad\u200b\u2060\ufeff]/g, ""],
  [/[\t\p{Zs}]/gu, " "],
  [/[\u2010\u2011\u2212]/g, "-"],
  [/\u2012/g, "–"],
  [/\u2015/g, "—"],
  [/[\u02bc\u2032]/g, "’"],
  [/\u2033/g, "”"],
]

let loaded: { codes: Map<string, number>; characters: Map<number, string> } | undefined

function font(): NonNullable<typeof loaded> {
  if (loaded) return loaded
  const codes = characterCodes(readGlyphs("text"))
  const characters = new Map([...codes].map(([character, code]) => [code, character]))
  return (loaded = { codes, characters })
}

/** Text in the codes of the handheld's font. A character that it lacks is left out, with a complaint. */
export function encodeText(text: string, complain: (problem: string) => void): Uint8Array {
  const plain = STAND_INS.reduce((so, [pattern, standIn]) => so.replace(pattern, standIn), text)
  const { codes } = font()
  const found: number[] = []
  const missing = new Set<string>()
  for (const character of plain) {
    const code = codes.get(character)
    if (code === undefined) missing.add(character)
    else found.push(code)
  }
  const named = [...missing].map((character) => {
    const point = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")
    return `${quote(character)} (U+${point})`
  })
  if (named.length) {
    complain(
      `the font has no ${named.join(", ")}. ` +
        `Use another character, or draw it in assets/fonts/text-accents.txt.`,
    )
  }
  return Uint8Array.from(found)
}

export function decodeText(bytes: Uint8Array): string {
  const { characters } = font()
  return Array.from(bytes, (code) => characters.get(code)).join("")
}
