// Only the letters beyond ASCII that a program's strings have are built into its fonts.
import { join } from "node:path"
import { utf8FontsModule } from "../assets/fonts"
import { missingFrom } from "../assets/glyphs"
import { displayPath, readText } from "../files"
import { codeFiles, isDesktopOnly } from "../games/source"
import { tokensOf } from "../games/tokens"
import type { Project } from "../project"
import type { Sources } from "./source-text"

const MAY_HAVE_LETTERS = /\P{ASCII}|\\[ux]/u
const ESCAPE = /\\(?:u\{(\p{AHex}+)\}|u(\p{AHex}{4})|x(\p{AHex}{2})|[^])/gu
/** The libraries' strings are never drawn. */
const IS_DRAWN = /^(?!src\/|node_modules\/)|^src\/(games|shell|ui|generated)\//

/** The fonts for some code, or undefined if ASCII will do. */
export function fontsFor(code: [path: string, text: string][]): string | undefined {
  const strings = code
    .filter(([path]) => IS_DRAWN.test(path))
    .flatMap(([, text]) => stringsOf(text))
  const characters = new Set(strings.map(({ letters }) => letters).join(""))
  if (!characters.size) return undefined
  return utf8FontsModule([...characters].filter((each) => !missingFrom(each)).sort())
}

/** Some keyboards and editors write é as e and an accent. A string gets the one character. */
export function withComposedLetters(sources: Sources): Sources {
  return new Map([...sources].map(([path, text]) => [path, text.normalize("NFC")]))
}

/** A string may never be drawn, so a character that the fonts lack does not stop the build. */
export function letterWarnings({ games }: Project): string[] {
  const folders = new Set([...games.values()].map(({ folder }) => folder))
  const files = [...folders].flatMap((folder) =>
    codeFiles(folder)
      .filter((file) => !isDesktopOnly(file))
      .map((file) => join(folder, file)),
  )
  return files.flatMap((file) =>
    stringsOf(readText(file)).flatMap(({ letters, line }) => {
      const missing = missingFrom(letters)
      const problem = `the fonts have no ${missing}, so "?" is drawn. Use another character.`
      return missing ? `${displayPath(file)}:${line}: ${problem}` : []
    }),
  )
}

/** What is beyond ASCII in each line of each string, but for what goes straight to the log. */
function stringsOf(source: string): { letters: string; line: number }[] {
  if (!MAY_HAVE_LETTERS.test(source)) return []
  const tokens = tokensOf(source)
  return tokens.flatMap(({ 0: token, index }, at) => {
    if (!/^["'`]/.test(token) || !MAY_HAVE_LETTERS.test(token)) return []
    if (tokens[at - 4]?.[0] === "console" || tokens[at - 1]?.[0] === "from") return []
    const firstLine = source.slice(0, index).split("\n").length
    return token
      .split("\n")
      .map((text, down) => ({ letters: beyondAscii(text), line: firstLine + down }))
      .filter(({ letters }) => letters)
  })
}

function beyondAscii(literal: string): string {
  const unescaped = literal.replace(ESCAPE, (whole, long?: string, four?: string, two?: string) => {
    const point = parseInt(long ?? four ?? two ?? "", 16)
    return point <= 0x10ffff ? String.fromCodePoint(point) : whole
  })
  return unescaped.replace(/\p{ASCII}/gu, "")
}
