import { Image } from "@devicescript/graphics"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { TINY_FONT } from "../../generated/fonts"
import { drawRightLabel, FOOTER_TOP } from "../../ui/frame"
import { breathe, screen } from "../../ui/screen"
import { drawLine, drawText, LINE_HEIGHT } from "../../ui/text"
import { Turn } from "./rules"
import { LINE_BREAK, Paragraph } from "./text-rules"

const BOTTOM = 5 * LINE_HEIGHT
/** The gap after a line's last letter may hang off the screen. */
const ROOM = SCREEN_WIDTH + 1
const INDENT = 5
const COUNTER_LEFT = 30
const SCREEN_BYTES = (SCREEN_WIDTH * SCREEN_HEIGHT) / 8

/** A screenful of a turn. */
export interface Page {
  /** Where it starts, in the prose or in the menu. */
  from: number
  isMenu?: boolean
  /** The index of its first choice. */
  choice: number
  previous?: Page
  /** Once it is drawn: the top of each choice that can be picked, its tune and the page after. */
  rows?: number[]
  tune?: number
  next?: Page
  /** Its pixels, from when it is drawn ahead until it is shown. */
  ready?: Buffer
}

const pixels = screen.buffer

/** Draws a page out of sight while the one before is being read, so that turning to it is one copy. */
export async function drawAhead(turn: Turn, page: Page): Promise<void> {
  if (!page) return
  const shown = Buffer.from(pixels)
  await drawPage(turn, page, 0)
  page.ready = Buffer.from(pixels)
  pixels.blitAt(0, shown, 0, SCREEN_BYTES)
}

/** Draws the whole screen, and so learns what fits on the page. */
export async function drawPage(turn: Turn, page: Page, row: number): Promise<void> {
  const ready = page.ready
  page.ready = undefined
  if (ready) return pixels.blitAt(0, ready, 0, SCREEN_BYTES)
  screen.fill(0)
  page.rows = []
  page.next = undefined
  const y = page.isMenu ? 0 : await drawProse(turn, page)
  if (!page.next && turn.targets.length) {
    await drawChoices(turn, page, y)
    // Choices share a page with prose only if they all fit, so that none is picked unseen.
    if (y && page.next) {
      screen.fillRect(0, y, SCREEN_WIDTH, BOTTOM, 0)
      page.rows = []
      page.next = { from: 0, isMenu: true, choice: 0 }
    }
  }
  if (page.next) page.next.previous = page
  drawText("<PAUSE", 0, FOOTER_TOP, TINY_FONT)
  drawControls(turn, page, row)
}

/** Returns the height that it took. */
async function drawProse(turn: Turn, page: Page): Promise<number> {
  const table = turn.table
  const { bytes, end } = turn.prose
  let at = page.from
  let y = 0
  while (at < end) {
    // A line of narrow letters is a third of a slice.
    await breathe()
    if (bytes[at]) {
      if (y === BOTTOM) break
      at = drawLine(bytes, at, 0, y, ROOM)
      y += LINE_HEIGHT
      continue
    }
    const picture = bytes.getAt(at + Paragraph.Picture, "u16")
    const isEmpty = +(bytes[at + Paragraph.Words] === LINE_BREAK)
    const height = picture ? table[picture + 1] : 1 - isEmpty
    if (y + height > BOTTOM) break
    if (picture) {
      const width = table[picture]
      screen.drawImage(
        Image.alloc(width, height, 1, table, picture + 2),
        (SCREEN_WIDTH - width) >> 1,
        y,
      )
      y += (height + LINE_HEIGHT - 1) & -LINE_HEIGHT
    }
    page.tune = bytes.getAt(at + Paragraph.Tune, "u16") || page.tune
    at += Paragraph.Words + isEmpty
  }
  if (at < end) page.next = { from: at, choice: 0 }
  return y
}

/** A choice that is cut short starts the next page, or runs on there if it began this one. */
async function drawChoices(turn: Turn, page: Page, y: number): Promise<void> {
  const { bytes, end } = turn.menu
  let choice = page.choice
  let at = page.isMenu ? page.from : 0
  while (at < end && y < BOTTOM) {
    const start = at
    const top = y
    if (!bytes[at]) at += Paragraph.Words
    let goesOn = true
    for (; goesOn && y < BOTTOM; y += LINE_HEIGHT) {
      await breathe()
      at = drawLine(bytes, at, INDENT, y, ROOM - INDENT)
      goesOn = bytes[at - 1] !== LINE_BREAK
    }
    screen.fillRect(1, top + 3, 1, 1, 1)
    if (goesOn && top) at = start
    else page.rows.push(top)
    if (!goesOn) choice += 1
  }
  if (at < end) page.next = { from: at, isMenu: true, choice }
}

/** Points at one of a page's choices, and says what Right does. */
export function drawControls(turn: Turn, page: Page, row: number): void {
  const rows = page.rows
  for (let i = 0; i < rows.length; i += 1) {
    const y = rows[i] + 1
    screen.fillRect(0, y, 3, 5, 0)
    screen.fillRect(1, y + 2, 1, 1, 1)
    if (i === row) for (let x = 0; x < 3; x += 1) screen.fillRect(x, y + x, 1, 5 - 2 * x, 1)
  }
  // This also clears the end of a longer counter.
  drawRightLabel(rows.length ? "PICK" : page.next ? "MORE" : "END")
  // In the tiny font, ^ is a pair of arrows.
  const counter = "^" + (page.choice + row + 1) + "/" + turn.targets.length
  if (rows.length) drawText(counter, COUNTER_LEFT, FOOTER_TOP, TINY_FONT)
}
