import { SCREEN_WIDTH } from "../../src/core/machine"
import { columnsOf, missingFrom, withStandIns } from "../assets/glyphs"

/** A title as the bold font can show it. `lost` is the letters that it lacks; symbols just go. */
export function spellTitle(title: string): { text: string; lost: string[] } {
  const characters = [...withStandIns(title.normalize("NFC"))]
  const text = characters.filter((character) => !missingFrom(character)).join("")
  const lost = characters.filter((each) => missingFrom(each) && /[\p{L}\p{N}]/u.test(each))
  return { text: fit(text.replace(/ +/g, " ").trim()), lost }
}

export function titleFromName(name: string): string {
  const words = name.replace(/[-_]+/g, " ").replace(/^./, (letter) => letter.toUpperCase())
  return spellTitle(words).text || "Story"
}

function fit(title: string): string {
  const widthOf = (text: string): number => columnsOf(text, "bold")?.length ?? 0
  if (widthOf(title) <= SCREEN_WIDTH + 1) return title
  let text = title.slice(0, SCREEN_WIDTH)
  while (widthOf(`${text}..`) > SCREEN_WIDTH) text = text.slice(0, -1).trimEnd()
  return `${text}..`
}
