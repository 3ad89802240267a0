import { SCREEN_WIDTH } from "../../src/core/machine"
import { compileFonts } from "../assets/fonts"

/** What Unicode does not take apart into ASCII and an accent, each followed by its spelling. */
const SPELLINGS = new Map(
  `ßss ẞSS æae ÆAe œoe ŒOe øo ØO łl ŁL đd ĐD ðd ÐD þth ÞTh ħh ĦH ıi ŋng ŊNg
  ‘' ’' ‚' “" ”" „" «" »" ‐- –- —- ¡! ¿? ×x £GBP €EUR`
    .split(/\s+/)
    .map((pair) => [pair[0], pair.slice(1)]),
)

/** Titles are set in the bold font, which is ASCII. `lost` is the letters that have no spelling there. */
export function spellTitle(title: string): { text: string; lost: string[] } {
  const letters = [...title.normalize("NFKD").replace(/\p{M}/gu, "")]
  const spelt = letters.map((letter) => SPELLINGS.get(letter) ?? letter).join("")
  const text = spelt.replace(/[^ -~]/g, "").replace(/ +/g, " ")
  return { text: fit(text.trim()), lost: spelt.match(/(?![ -~])[\p{L}\p{N}]/gu) ?? [] }
}

export function titleFromName(name: string): string {
  const words = name.replace(/[-_]+/g, " ").replace(/^./, (letter) => letter.toUpperCase())
  return spellTitle(words).text || "Story"
}

function fit(title: string): string {
  const bold = compileFonts().get("bold") ?? []
  const widthOf = (text: string): number =>
    Buffer.from(text).reduce((width, code) => width + bold[code], 0)
  if (widthOf(title) <= SCREEN_WIDTH + 1) return title
  let text = title.slice(0, SCREEN_WIDTH)
  while (widthOf(`${text}..`) > SCREEN_WIDTH) text = text.slice(0, -1).trimEnd()
  return `${text}..`
}
