import { Key, SCREEN_WIDTH } from "../core/machine"
import { INVERSE_FONT, TEXT_FONT } from "../generated/fonts"
import { BODY_TOP, drawFrame } from "./frame"
import { nextMenuInput } from "./input"
import { scroll } from "./menu"
import { drawParagraph } from "./pager"
import { screen } from "./screen"
import { Align, drawText, textBytes } from "./text"

const WHEEL_WIDTH = 15
const WHEEL_LEFT = SCREEN_WIDTH - WHEEL_WIDTH
/** How much of a long text stays in view: what fits however it wraps. */
const VISIBLE_LETTERS = 24

/**
 * Lets the player spell something on a wheel of letters, which has an end mark after the last.
 * Returns undefined if they delete everything and go back.
 */
export async function pickLetters(
  title: string,
  letters: string,
  limit: number,
  text = "",
): Promise<string> {
  const endMark = letters.length
  let index = text ? endMark : 0
  while (true) {
    drawFrame(title, text ? "DELETE" : "BACK", index === endMark ? "DONE" : "ADD")
    drawParagraph(textBytes(text.slice(-VISIBLE_LETTERS) + "_"), 0, WHEEL_LEFT - 2)
    screen.fillRect(WHEEL_LEFT, BODY_TOP + 10, WHEEL_WIDTH, 10, 1)
    for (let row = 0; row < 3; row += 1) {
      const letter = letters[(index + endMark + row) % (endMark + 1)] ?? "OK"
      const font = row === 1 ? INVERSE_FONT : TEXT_FONT
      drawText(
        letter === " " ? "_" : letter,
        WHEEL_LEFT + 8,
        BODY_TOP + 1 + row * 10,
        font,
        Align.Centre,
      )
    }

    const input = await nextMenuInput()
    if (input === Key.Left) {
      if (!text) return undefined
      text = text.slice(0, -1)
    } else if (input === Key.Right) {
      if (index === endMark) return text
      text += letters[index]
    }
    index = text.length < limit ? scroll(index, input, endMark + 1) : endMark
  }
}
