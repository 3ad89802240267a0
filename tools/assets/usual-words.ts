// The words that most menus have, set at build time. src/ui/usual-text.ts draws them.
import { hexLiteral } from "../build/source-text"
import { type FontName, glyphOf } from "./glyphs"

const USUAL_WORDS: [name: string, font: FontName, words: string[]][] = [
  ["TITLE_WORDS", "bold", ["Paused"]],
  ["ROW_WORDS", "text", ["Continue", "New game", "Top scores", "Help", "Quit"]],
  ["CHOSEN_ROW_WORDS", "inverse", ["Continue"]],
  ["LABEL_WORDS", "tiny", ["<BACK", "<PLAY", "SELECT>", "MORE>", "^"]],
]

/** src/generated/words.ts. A word's picture is a byte for each of its columns. */
export function usualWordsModule(): string {
  const lines = USUAL_WORDS.map(([name, font, words]) => {
    const entries = words.map((word) => {
      const columns = [...word].flatMap((letter) => [...(glyphOf(letter, font) ?? [])])
      return `${JSON.stringify(word)}: ${hexLiteral(Uint8Array.from(columns))}`
    })
    return `export const ${name}: Record<string, Buffer> = { ${entries.join(", ")} }\n`
  })
  return lines.join("")
}
