import { Key, SCREEN_WIDTH } from "../core/machine"
import { INVERSE_FONT, TEXT_FONT } from "../generated/fonts"
import { BODY_HEIGHT, BODY_TOP, clearBody, drawFrame, drawScrollBar } from "./frame"
import { Input, nextMenuInput } from "./input"
import { breathe, screen } from "./screen"
import { drawText } from "./text"

/** What `choose` returns when the player leaves with Left. */
export const BACK = -1

/** Lets the player pick from a list, and returns the index of the item, or BACK. */
export async function choose(
  title: string,
  items: string[],
  index = 0,
  back = "BACK",
  rowsInView = 3,
): Promise<number> {
  const pitch = Math.idiv(BODY_HEIGHT, rowsInView)
  let top = 0
  let input: Input = Key.Right
  await breathe()
  while (true) {
    if (input === Key.Up || input === Key.Down) clearBody()
    else drawFrame(title, back, "SELECT")
    top = Math.min(index, Math.max(top, index - rowsInView + 1))
    for (let row = top; row < top + rowsInView && row < items.length; row += 1) {
      const y = BODY_TOP + 1 + (row - top) * pitch
      if (row === index) screen.fillRect(0, y - 1, SCREEN_WIDTH - 4, Math.max(pitch, 9), 1)
      drawText(items[row], 2, y, row === index ? INVERSE_FONT : TEXT_FONT)
    }
    if (items.length > rowsInView) drawScrollBar(index, items.length - 1)

    input = await nextMenuInput()
    if (input === Key.Right) return index
    if (input === Key.Left) return BACK
    index = scroll(index, input, items.length)
  }
}

/** Where Up or Down takes a cursor in a list that wraps round. */
export function scroll(index: number, input: Input, count: number): number {
  if (input === Key.Down) return (index + 1) % count
  return input === Key.Up ? (index + count - 1) % count : index
}

/** The next of two values, or the player's pick of more. Returns the new value's index. */
export async function chooseValue(
  title: string,
  values: string[],
  current: number,
): Promise<number> {
  if (values.length === 2) return 1 - current
  const chosen = await choose(title, values, current)
  return chosen === BACK ? current : chosen
}
