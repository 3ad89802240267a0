import { Image } from "@devicescript/graphics"
import { SCREEN_WIDTH } from "../core/machine"
import { BOLD_FONT, TINY_FONT } from "../generated/fonts"
import { changedColumns, clearScreen, screen } from "./screen"
import { Align, drawText, pictureOfText } from "./text"

export const CENTRE = SCREEN_WIDTH / 2
/** The rows between the title and the line that names the buttons. */
export const BODY_TOP = 10
export const BODY_HEIGHT = 32
export const FOOTER_TOP = 43

/** Setting these labels again for each screen would be a sixth of its cost. */
const USUAL_LABELS: Record<string, Image> = {}
for (const label of ["<BACK", "SELECT>", "MORE>"])
  USUAL_LABELS[label] = pictureOfText(label, TINY_FONT)

/** Starts a screen: a title, and a line that says, in capitals, what Left and Right do. */
export function drawFrame(title: string, left: string, right: string): void {
  clearScreen()
  drawTitle(title)
  drawFooter(left, right)
}

export function drawTitle(title: string): void {
  drawText(title, CENTRE, 0, BOLD_FONT, Align.Centre)
  screen.fillRect(0, 8, SCREEN_WIDTH, 1, 1)
}

/** `scrolls` adds a pair of arrows, for a screen that does not show what Up and Down do. */
export function drawFooter(left: string, right: string, scrolls?: boolean): void {
  if (left) drawLabel("<" + left, 0, Align.Left)
  if (right) drawRightLabel(right)
  if (scrolls) drawText("^", CENTRE - 6, FOOTER_TOP, TINY_FONT)
}

export function drawRightLabel(label: string): void {
  screen.fillRect(CENTRE + 4, FOOTER_TOP, CENTRE, 5, 0)
  drawLabel(label + ">", SCREEN_WIDTH + 1, Align.Right)
}

function drawLabel(label: string, x: number, align: Align): void {
  const picture = USUAL_LABELS[label]
  if (picture) screen.drawImage(picture, align ? x - picture.width : x, FOOTER_TOP)
  else drawText(label, x, FOOTER_TOP, TINY_FONT, align)
}

export function clearFooter(): void {
  changedColumns.fillAt(0, SCREEN_WIDTH, 1)
  screen.fillRect(0, FOOTER_TOP, SCREEN_WIDTH, 5, 0)
}

/** Clears all but the title and the bottom line, for something that will fill it from side to side. */
export function clearBody(): void {
  changedColumns.fillAt(0, SCREEN_WIDTH, 1)
  screen.fillRect(0, BODY_TOP, SCREEN_WIDTH, FOOTER_TOP - BODY_TOP, 0)
}

/** A scroll bar down the right edge, with its thumb at `position` out of 0 to `last`. */
export function drawScrollBar(position: number, last: number): void {
  if (!last) return
  const y = BODY_TOP + ((BODY_HEIGHT - 9) * position) / last
  screen.fillRect(SCREEN_WIDTH - 2, BODY_TOP, 1, BODY_HEIGHT - 2, 1)
  screen.fillRect(SCREEN_WIDTH - 3, y, 3, 7, 1)
  screen.fillRect(SCREEN_WIDTH - 2, y + 1, 1, 5, 0)
}
