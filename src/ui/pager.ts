import { Key, SCREEN_WIDTH } from "../core/machine"
import { BODY_HEIGHT, BODY_TOP, clearBody, drawFrame, drawRightLabel, drawScrollBar } from "./frame"
import { nextMenuInput } from "./input"
import { breathe } from "./screen"
import { drawLine, LINE_HEIGHT, textBytes } from "./text"

/** Shows text a page at a time. Returns true for Right on the last page, and false for Left. */
export async function showText(
  title: string,
  text: string,
  right = "OK",
  left = "BACK",
): Promise<boolean> {
  const bytes = textBytes(text)
  const pageStarts = [0]
  let page = 0
  let label: string
  while (true) {
    if (label) clearBody()
    else {
      drawFrame(title, left, "")
      await breathe()
    }
    const rest = drawParagraph(bytes, pageStarts[page], SCREEN_WIDTH - 4)
    const more = rest < bytes.length
    pageStarts[page + 1] = rest
    if (page || more) drawScrollBar(more ? pageStarts[page] : rest, bytes.length)
    if (label !== (more ? "MORE" : right)) drawRightLabel((label = more ? "MORE" : right))

    const input = await nextMenuInput()
    // After a signal, something else may have been on the screen.
    if (input > Key.Left) label = undefined
    if (input === Key.Left) return false
    if (input === Key.Right && !more) return true
    if (input === Key.Up) page = Math.max(0, page - 1)
    else if (input <= Key.Down && more) page += 1
  }
}

/** Fills the body of the screen with text from `at` on, and returns where the rest begins. */
export function drawParagraph(bytes: Buffer, at: number, room: number): number {
  for (let y = BODY_TOP; y < BODY_TOP + BODY_HEIGHT; y += LINE_HEIGHT) {
    if (at < bytes.length) at = drawLine(bytes, at, 1, y, room)
  }
  return at
}

export async function confirm(title: string, question: string): Promise<boolean> {
  return await showText(title, question, "YES", "NO")
}
