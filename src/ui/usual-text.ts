import { Image } from "@devicescript/graphics"
import { BOLD_FONT, INVERSE_FONT, TEXT_FONT, TINY_FONT } from "../generated/fonts"
import { screen } from "./screen"
import { Align, drawText, pictureOfText } from "./text"

// Setting a word takes five times as long as drawing a picture of it, so the words that most menus
// have are set once. Each takes about 100 bytes of heap.

/** A font, and the pictures of its usual words. */
export type Lettering = [font: Buffer, pictures: Record<string, Image>]

export const TITLES = lettering(BOLD_FONT, ["Paused"])
export const ROWS = lettering(TEXT_FONT, ["Continue", "New game", "Top scores", "Help", "Quit"])
export const CHOSEN_ROWS = lettering(INVERSE_FONT, ["Continue"])
export const LABELS = lettering(TINY_FONT, ["<BACK", "<PLAY", "SELECT>", "MORE>", "^"])

const drawImage = screen.drawImage

function lettering(font: Buffer, words: string[]): Lettering {
  const pictures: Record<string, Image> = {}
  for (const word of words) pictures[word] = pictureOfText(word, font)
  return [font, pictures]
}

/** Like `drawText`, and quicker for a usual word. */
export function drawWords(
  text: string,
  x: number,
  y: number,
  style: Lettering,
  align: Align,
): void {
  const picture = style[1][text]
  // A text such as "constructor" finds something that is no picture.
  const width = picture?.width
  if (width) drawImage(picture, x - ((width * align) >> 1), y)
  else drawText(text, x, y, style[0], align)
}
