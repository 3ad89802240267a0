import { parsePatch } from "diff"

/** A unified diff, which starts with its reason. */
export interface TextPatch {
  name: string
  text: string
}

/** Applies patches to the parts of a file. Line numbers are ignored: a hunk's old lines must occur once. */
export function applyTextPatches(parts: string[], patches: TextPatch[]): string[] {
  for (const { name, text } of patches) {
    for (const { lines } of parsePatch(text).flatMap(({ hunks }) => hunks)) {
      const without = (sign: string): string =>
        lines.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join("\n")
      const pieces = parts.map((part) => part.split(without("+")))
      const matches = pieces.flat().length - parts.length
      if (matches !== 1) throw new Error(`${name} matches ${matches} times, and must match once`)
      parts = pieces.map((piece) => piece.join(without("-")))
    }
  }
  return parts
}
