import { Key, SCREEN_WIDTH } from "../core/machine"
import { BEYOND_ASCII } from "../generated/fonts"
import { BODY_HEIGHT, BODY_TOP, clearBody, drawFrame, drawScrollBar } from "./frame"
import { Input, isIgnoringPresses, nextMenuInput } from "./input"
import { keepMenuPicture, menuPictures } from "./menu-pictures"
import { breathe, breatheUnawaited, clearScreen, screen, show } from "./screen"
import { Align } from "./text"
import { CHOSEN_ROWS, drawWords, ROWS } from "./usual-text"

/** What `choose` returns when the player leaves with Left. */
export const BACK = -1
/** What Left does in a pause menu. */
export const BACK_TO_GAME = "PLAY"
/** Short of the scroll bar. */
const ROW_END = SCREEN_WIDTH - 4

/**
 * Lets the player pick from a list, and returns the index of the item, or BACK. Each of `figures`
 * stands at the right of its item.
 */
export async function choose(
  title: string,
  items: string[],
  index = 0,
  back = "BACK",
  rowsInView = 3,
  figures?: number[],
): Promise<number> {
  const count = items.length
  let top = 0

  function drawRows(): void {
    const pitch = Math.idiv(BODY_HEIGHT, rowsInView)
    if (top > index) top = index
    if (top <= index - rowsInView) top = index - rowsInView + 1
    const end = Math.min(top + rowsInView, count)
    for (let row = top; row < end; row += 1) {
      const y = BODY_TOP + 1 + (row - top) * pitch
      const style = row === index ? CHOSEN_ROWS : ROWS
      if (row === index) screen.fillRect(0, y - 1, ROW_END, Math.max(pitch, 9), 1)
      // A screenful in another alphabet is too much for one slice.
      if (BEYOND_ASCII) if (row === top + 1 && back !== BACK_TO_GAME) breatheUnawaited()
      drawWords(items[row], 2, y, style, Align.Left)
      if (figures) drawWords("" + figures[row], ROW_END, y, style, Align.Right)
    }
    if (count > rowsInView) drawScrollBar(index, count - 1)
  }
  const content = (): string => back + index + items.join() + figures?.join()

  await breathe()
  let last = menuPictures[title]
  let input: Input = Key.Right
  while (true) {
    if (last && last.content === content()) {
      top = last.top
      clearScreen()
      screen.drawImage(last.picture, 0, 0)
    } else {
      if (input === Key.Up || input === Key.Down) clearBody()
      else drawFrame(title, back, "SELECT")
      drawRows()
    }
    last = undefined
    // A pause menu shares the heap with its game.
    if (!isIgnoringPresses() && back !== BACK_TO_GAME) {
      await show()
      keepMenuPicture(title, content(), top)
    }

    input = await nextMenuInput()
    if (input === Key.Right) return index
    if (input === Key.Left) return BACK
    index = scroll(index, input, count)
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
