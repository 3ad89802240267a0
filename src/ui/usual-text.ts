import { FontByte } from "../core/font-format"
import { BOLD_FONT, INVERSE_FONT, TEXT_FONT, TINY_FONT } from "../generated/fonts"
import { CHOSEN_ROW_WORDS, LABEL_WORDS, ROW_WORDS, TITLE_WORDS } from "../generated/words"
import { allocImage, screen } from "./screen"
import { Align, drawText } from "./text"

// Setting a word takes five times as long as drawing a picture of it, so the build sets the words
// that most menus have. tools/assets/usual-words.ts lists them.

/** A font, and the columns of its usual words. */
export type Lettering = [font: Buffer, words: Record<string, Buffer>]

export const TITLES: Lettering = [BOLD_FONT, TITLE_WORDS]
export const ROWS: Lettering = [TEXT_FONT, ROW_WORDS]
export const CHOSEN_ROWS: Lettering = [INVERSE_FONT, CHOSEN_ROW_WORDS]
export const LABELS: Lettering = [TINY_FONT, LABEL_WORDS]

const drawImage = screen.drawImage

/** Like `drawText`, and quicker for a usual word. */
export function drawWords(
  text: string,
  x: number,
  y: number,
  style: Lettering,
  align: Align,
): void {
  const font = style[0]
  const columns = style[1][text]
  // A text such as "constructor" finds something that has no length.
  const width = columns?.length
  if (!width) return drawText(text, x, y, font, align)
  drawImage(allocImage(width, font[FontByte.Height], 1, columns), x - ((width * align) >> 1), y)
}
