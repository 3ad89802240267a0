import { Image } from "@devicescript/graphics"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { TINY_FONT } from "../../generated/fonts"
import { CENTRE, drawRightLabel, FOOTER_TOP } from "../../ui/frame"
import { breathe, screen } from "../../ui/screen"
import { playTune } from "../../ui/sound"
import { Align, drawLine, drawText, LINE_HEIGHT } from "../../ui/text"
import { Turn } from "./rules"
import { LINE_BREAK, Paragraph } from "./text-rules"

const BOTTOM = 5 * LINE_HEIGHT
/** The gap after a line's last letter may hang off the screen. */
const ROOM = SCREEN_WIDTH + 1
const INDENT = 5
const PAUSE_LABEL_WIDTH = 26

/** A screenful of a turn. */
export interface Page {
  /** Where it starts: in the prose while `choice` is -1, and otherwise in the menu. */
  at: number
  choice: number
  /** Once it is drawn: the top of each choice that can be picked on it, and the page after it. */
  rows?: number[]
  next?: Page
}

let labelDrawn: string

/** Draws a page but for its cursor, and so learns what fits on it. */
export async function drawPage(turn: Turn, page: Page, playsTunes: boolean): Promise<void> {
  const { table } = turn
  const { bytes, end } = turn.prose
  screen.fillRect(0, 0, SCREEN_WIDTH, BOTTOM, 0)
  page.rows = []
  page.next = undefined
  if (page.choice >= 0) return await drawChoices(turn, page, page.at, 0)

  let { at } = page
  let y = 0
  while (at < end) {
    if (bytes[at]) {
      if (y === BOTTOM) break
      at = drawLine(bytes, at, 0, y, ROOM)
      y += LINE_HEIGHT
      // Five lines of narrow letters would be too long a slice.
      if (y === 2 * LINE_HEIGHT) await breathe()
      continue
    }
    const picture = bytes.getAt(at + Paragraph.Picture, "u16")
    const tune = bytes.getAt(at + Paragraph.Tune, "u16")
    const isEmpty = +(bytes[at + Paragraph.Words] === LINE_BREAK)
    if (y + (picture ? table[picture + 1] : 1 - isEmpty) > BOTTOM) break
    if (picture) {
      const image = Image.alloc(table[picture], table[picture + 1], 1, table, picture + 2)
      screen.drawImage(image, (SCREEN_WIDTH - table[picture]) >> 1, y)
      y += (table[picture + 1] + LINE_HEIGHT - 1) & -LINE_HEIGHT
    }
    if (tune && playsTunes) playTune(table.slice(tune + 2, tune + 2 + table.getAt(tune, "u16")))
    at += Paragraph.Words + isEmpty
    if (isEmpty | picture) await breathe()
  }

  if (at < end) page.next = { at, choice: -1 }
  else if (turn.targets.length) {
    // Choices share a page with prose only if they all fit, so that none is picked unseen.
    const mayFit = y + turn.targets.length * LINE_HEIGHT <= BOTTOM
    if (mayFit || !y) await drawChoices(turn, page, 0, y)
    if (y && (page.next || !mayFit)) {
      screen.fillRect(0, y, SCREEN_WIDTH, BOTTOM - y, 0)
      page.rows = []
      page.next = { at: 0, choice: 0 }
    }
  }
}

/** A choice that is cut short starts the next page, or runs on there if it began this one. */
async function drawChoices(turn: Turn, page: Page, at: number, y: number): Promise<void> {
  const { bytes, end } = turn.menu
  let choice = Math.max(0, page.choice)
  while (at < end && y < BOTTOM) {
    const start = at
    const top = y
    if (!bytes[at]) at += Paragraph.Words
    let goesOn = true
    for (; goesOn && y < BOTTOM; y += LINE_HEIGHT) {
      if (y & LINE_HEIGHT) await breathe()
      at = drawLine(bytes, at, INDENT, y, ROOM - INDENT)
      goesOn = bytes[at - 1] !== LINE_BREAK
    }
    screen.fillRect(1, top + 3, 1, 1, 1)
    if (goesOn && top) at = start
    else page.rows.push(top)
    if (!goesOn) choice += 1
  }
  if (at < end) page.next = { at, choice }
}

/** Points at one of a page's choices, and says what the buttons do. */
export function drawControls(turn: Turn, page: Page, row: number, whole: boolean): void {
  for (const top of page.rows) {
    screen.fillRect(0, top + 1, 3, 5, 0)
    screen.fillRect(1, top + 3, 1, 1, 1)
  }
  let label = page.next ? "MORE" : "END"
  let place = ""
  if (page.rows.length) {
    for (let x = 0; x < 3; x += 1) screen.fillRect(x, page.rows[row] + 1 + x, 1, 5 - 2 * x, 1)
    label = "PICK"
    place = choiceAt(page, row) + 1 + "/" + turn.targets.length
  }

  if (whole) drawText("<PAUSE", 0, FOOTER_TOP, TINY_FONT)
  else if (label + place === labelDrawn) return
  labelDrawn = label + place
  screen.fillRect(PAUSE_LABEL_WIDTH, FOOTER_TOP, SCREEN_WIDTH, SCREEN_HEIGHT, 0)
  // In the tiny font, ^ is a pair of arrows.
  if (place) drawText("^" + place, CENTRE + 2, FOOTER_TOP, TINY_FONT, Align.Centre)
  drawRightLabel(label)
}

export function choiceAt(page: Page, row: number): number {
  return Math.max(0, page.choice) + row
}
