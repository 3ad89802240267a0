import { Image } from "@devicescript/graphics"
import { Key, SCREEN_WIDTH } from "../core/machine"
import { replayFormat } from "../core/replay-format"
import { BEYOND_ASCII } from "../generated/fonts"
import { afterShowing } from "./chores"
import { BODY_HEIGHT, BODY_TOP, clearBody, drawFrame, drawRightLabel, drawScrollBar } from "./frame"
import { ignoreStrayPresses, nextMenuInput } from "./input"
import { choose } from "./menu"
import { dropMenuPictures } from "./menu-pictures"
import { breathe, breatheUnawaited, screen } from "./screen"
import { drawLine, LINE_HEIGHT, textBytes } from "./text"

/** Up to the scroll bar. */
const PAGE_WIDTH = SCREEN_WIDTH - 4

/** The page that the next press is likely to need, set while the player was still reading. */
let ahead: { text: string; from: number; rest: number; picture: Image }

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
  const setNextPage = async (): Promise<void> => await setPageAhead(text, pageStarts[page + 1])
  while (true) {
    if (label) clearBody()
    else {
      drawFrame(title, left, "")
      await breathe()
    }
    const rest = drawPage(text, bytes, pageStarts[page])
    const more = rest < bytes.length
    pageStarts[page + 1] = rest
    if (more) drawScrollBar(pageStarts[page], bytes.length)
    else if (page) drawScrollBar(1, 1)
    const wanted = more ? "MORE" : right
    if (label !== wanted) drawRightLabel(wanted)
    label = wanted

    if (more && replayFormat > 2) afterShowing(setNextPage)
    const input = await nextMenuInput()
    if (input === Key.Left) return false
    // After a signal, something else may have been on the screen.
    if (input > Key.Left) label = undefined
    else if (input === Key.Up) page = Math.max(0, page - 1)
    else if (more) page += 1
    else if (input === Key.Right) return true
  }
}

/** Sets a page of a text out of sight, so that it comes at once when it is wanted. */
export async function setPageAhead(text: string, from = 0): Promise<void> {
  if (isAhead(text, from)) return
  await breathe()
  const shown = screen.clone()
  screen.fill(0)
  const rest = drawParagraph(textBytes(text), from, PAGE_WIDTH)
  ahead = { text, from, rest, picture: screen.clone() }
  screen.drawImage(shown, 0, 0)
}

/** Lets go of the pictures that only make menus and pages quick, because a game needs the heap. */
export function dropSparePictures(): void {
  dropMenuPictures()
  ahead = undefined
}

function isAhead(text: string, from: number): boolean {
  return ahead?.from === from && ahead.text === text
}

/** Returns where the rest of the text begins. */
function drawPage(text: string, bytes: Buffer, from: number): number {
  if (!isAhead(text, from)) return drawParagraph(bytes, from, PAGE_WIDTH)
  screen.drawTransparentImage(ahead.picture, 0, 0)
  return ahead.rest
}

/** Fills the body of the screen with text from `at` on, and returns where the rest begins. */
export function drawParagraph(bytes: Buffer, at: number, room: number): number {
  const end = bytes.length
  for (let y = BODY_TOP; y < BODY_TOP + BODY_HEIGHT; y += LINE_HEIGHT) {
    // A screenful in another alphabet is too much for one slice.
    if (BEYOND_ASCII) if (y === BODY_TOP + BODY_HEIGHT / 2) breatheUnawaited()
    if (at < end) at = drawLine(bytes, at, 1, y, room)
  }
  return at
}

/** Text that the player did not ask for, and so must not dismiss by accident. */
export async function showNotice(title: string, text: string): Promise<void> {
  ignoreStrayPresses()
  await showText(title, text)
}

export async function confirm(title: string, question: string): Promise<boolean> {
  return await showText(title, question, "YES", "NO")
}

/** For what cannot be undone. Yes takes two different buttons, so repeating one never gives it. */
export async function confirmLoss(title: string, question: string): Promise<boolean> {
  return (await showText(title, question, "NEXT", "NO")) && (await chooseYes(title + "?"))
}

export async function chooseYes(title: string, yes = "Yes, for good"): Promise<boolean> {
  return (await choose(title, ["No, keep it", yes])) === 1
}
