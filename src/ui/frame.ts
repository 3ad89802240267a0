import { SCREEN_WIDTH } from "../core/machine"
import { changedColumns, clearScreen, screen, show } from "./screen"
import { Align } from "./text"
import { drawWords, LABELS, TITLES } from "./usual-text"

export const CENTRE = SCREEN_WIDTH / 2
/** The rows between the title and the line that names the buttons. */
export const BODY_TOP = 10
export const BODY_HEIGHT = 32
export const FOOTER_TOP = 43

const fillRect = screen.fillRect
let lastTitle: string

/** Starts a screen: a title, and a line that says, in capitals, what Left and Right do. */
export function drawFrame(title: string, left: string, right: string): void {
  clearScreen()
  // Another title comes with another screen, so `show` need not search for what has changed.
  if (title !== lastTitle) changedColumns.fillAt(0, SCREEN_WIDTH, 1)
  lastTitle = title
  drawTitle(title)
  drawFooter(left, right)
}

/** Answers a press at once, where the flash may take a tenth of a second. */
export async function showBusy(title: string): Promise<void> {
  drawFrame(title, "", "")
  await show()
}

export function drawTitle(title: string): void {
  drawWords(title, CENTRE, 0, TITLES, Align.Centre)
  fillRect(0, 8, SCREEN_WIDTH, 1, 1)
}

/** `scrolls` adds a pair of arrows, for a screen that does not show what Up and Down do. */
export function drawFooter(left: string, right: string, scrolls?: boolean): void {
  if (left) drawWords("<" + left, 0, FOOTER_TOP, LABELS, Align.Left)
  if (right) drawRightLabel(right)
  if (scrolls) drawWords("^", CENTRE - 6, FOOTER_TOP, LABELS, Align.Left)
}

export function drawRightLabel(label: string): void {
  fillRect(CENTRE + 4, FOOTER_TOP, CENTRE, 5, 0)
  drawWords(label + ">", SCREEN_WIDTH + 1, FOOTER_TOP, LABELS, Align.Right)
}

export function clearFooter(): void {
  changedColumns.fillAt(0, SCREEN_WIDTH, 1)
  fillRect(0, FOOTER_TOP, SCREEN_WIDTH, 5, 0)
}

/** Clears all but the title and the bottom line, for something that will fill it from side to side. */
export function clearBody(): void {
  changedColumns.fillAt(0, SCREEN_WIDTH, 1)
  fillRect(0, BODY_TOP, SCREEN_WIDTH, FOOTER_TOP - BODY_TOP, 0)
}

/** A scroll bar down the right edge, with its thumb at `position` out of 0 to `last`. */
export function drawScrollBar(position: number, last: number): void {
  if (!last) return
  const y = BODY_TOP + ((BODY_HEIGHT - 9) * position) / last
  fillRect(SCREEN_WIDTH - 2, BODY_TOP, 1, BODY_HEIGHT - 2, 1)
  fillRect(SCREEN_WIDTH - 3, y, 3, 7, 1)
  fillRect(SCREEN_WIDTH - 2, y + 1, 1, 5, 0)
}
