import {
  drawLine,
  drawRightLabel,
  drawText,
  FOOTER_TOP,
  Image,
  LINE_HEIGHT,
  screen,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
  TINY_FONT,
} from "pocket-brick"
import { playPast, spend } from "./device"
import { addressOfMedia, hasMediaTables, tableOfMedia } from "./features/long-rules"
import { Turn } from "./rules"
import { END_PADDING, LINE_BREAK, Manuscript, SPACE, unpack, Unpacker } from "./text-rules"

export const PAGE_LINES = 5
const BOTTOM = PAGE_LINES * LINE_HEIGHT
/** The gap after a line's last letter may hang off the screen. */
const ROOM = SCREEN_WIDTH + 1
const INDENT = 5
const COUNTER_LEFT = 30
const SCREEN_BYTES = (SCREEN_WIDTH * SCREEN_HEIGHT) / 8
/** More than a line, and a page, of the narrowest letters. */
const LINE_LETTERS = 45
export const PAGE_LETTERS = PAGE_LINES * LINE_LETTERS

// For each letter, and then for the rest.
const OPS_TO_UNPACK = 18
const OPS_TO_DRAW = 30
const OPS_A_LINE = 350
const OPS_A_FOOTER = 1000

/** A screenful of a turn. */
export interface Page {
  isMenu: boolean
  /** Its first letters, led by the one before them, and where the packed text goes on. */
  head: Buffer
  from: number
  /** The index of its first choice or paragraph. */
  index: number
  previous?: Page
  /** Once it is drawn: the top of each choice that can be picked, its tune and the page after. */
  rows?: number[]
  tune?: number
  next?: Page
  /** Its pixels, from when it is drawn ahead until it is shown. */
  ready?: Buffer
}

const pixels = screen.buffer
/** The font of the story whose page is being drawn. */
let font: Buffer

export function firstPage(isMenu: boolean): Page {
  return { isMenu, head: hex`0a`, from: 0, index: 0 }
}

/** Draws a page out of sight, so that turning to it is one copy. Returns false if there was no need. */
export async function drawAhead(turn: Turn, page: Page): Promise<boolean> {
  if (!page || page.ready) return false
  await spend(OPS_A_LINE)
  const shown = Buffer.from(pixels)
  await drawPage(turn, page, 0)
  page.ready = Buffer.from(pixels)
  pixels.blitAt(0, shown, 0, SCREEN_BYTES)
  return true
}

/** Draws the whole screen, and so learns what fits on the page. */
export async function drawPage(turn: Turn, page: Page, row: number): Promise<void> {
  const ready = page.ready
  page.ready = undefined
  if (ready) return pixels.blitAt(0, ready, 0, SCREEN_BYTES)
  font = turn.story.font
  screen.fill(0)
  page.rows = []
  page.next = undefined
  const y = page.isMenu ? 0 : await drawProse(turn, page)
  const choices = turn.places.length
  if (!page.next && choices) {
    // Choices share a page with prose only if they all fit, so that none is picked unseen.
    const mayFit = !y || y + choices * LINE_HEIGHT <= BOTTOM
    if (mayFit) await drawChoices(turn, page, y)
    if (!mayFit || (y && page.next)) {
      screen.fillRect(0, y, SCREEN_WIDTH, BOTTOM, 0)
      page.rows = []
      page.next = firstPage(true)
    }
  }
  if (page.next) page.next.previous = page
  await spend(OPS_A_FOOTER)
  drawText("<PAUSE", 0, FOOTER_TOP, TINY_FONT)
  drawControls(turn, page, row)
}

/** A page's letters start at 1 in what this unpacks. */
function unpackerOf(turn: Turn, page: Page): Unpacker {
  const letters = Buffer.alloc(PAGE_LETTERS + LINE_LETTERS + END_PADDING)
  const blit = turn.story.host.blitter(letters)
  const end = page.head.length
  blit(0, page.head, 0, end)
  return { at: page.from, end, letters, blit }
}

/** Has the next page start with the letter `at`, and with the choice or paragraph `index`. */
function breakPage(page: Page, text: Unpacker, at: number, index: number, isMenu: boolean): void {
  page.next = { isMenu, head: text.letters.slice(at - 1, text.end), from: text.at, index }
}

async function unpackLine(
  turn: Turn,
  source: Manuscript,
  text: Unpacker,
  at: number,
): Promise<void> {
  await spend(Math.max(0, at + LINE_LETTERS - text.end) * OPS_TO_UNPACK)
  unpack(text, source, turn.story.dictionary, at + LINE_LETTERS)
}

/** Announces the most that a line could take, and then gives back what this one did not. */
async function drawOneLine(letters: Buffer, at: number, x: number, y: number): Promise<number> {
  await spend(OPS_A_LINE + LINE_LETTERS * OPS_TO_DRAW)
  const rest = drawLine(letters, at, x, y, ROOM - x, font)
  await spend((rest - at - LINE_LETTERS) * OPS_TO_DRAW)
  return rest
}

/** Returns the height that it took. */
async function drawProse(turn: Turn, page: Page): Promise<number> {
  let table = turn.story.table
  const text = unpackerOf(turn, page)
  const letters = text.letters
  let paragraph = page.index
  let at = 1
  let y = 0
  while (at < PAGE_LETTERS) {
    if (y < BOTTOM || at >= text.end) {
      // A paragraph's picture may be named at its very end.
      await playPast(turn, paragraph + 1, text.at + at + LINE_LETTERS - text.end)
      await unpackLine(turn, turn.prose, text, at)
    }
    if (!letters[at]) return y
    const isEmpty = letters[at] === LINE_BREAK
    if (letters[at - 1] === LINE_BREAK) {
      let picture = turn.media[2 * paragraph]
      if (hasMediaTables && picture) {
        table = tableOfMedia(turn.story, picture)
        picture = addressOfMedia(turn.story, picture)
      }
      const height = picture ? table[picture + 1] : 1 - +isEmpty
      if (y + height > BOTTOM) break
      if (picture) {
        const width = table[picture]
        const image = Image.alloc(width, height, 1, table, picture + 2)
        screen.drawImage(image, (SCREEN_WIDTH - width) >> 1, y)
        y += (height + LINE_HEIGHT - 1) & -LINE_HEIGHT
      }
      page.tune = turn.media[2 * paragraph + 1] || page.tune
      // If its words go on the next page, its picture does not.
      letters[at - 1] = SPACE
    }
    if (isEmpty) at += 1
    else if (y === BOTTOM) break
    else {
      at = await drawOneLine(letters, at, 0, y)
      y += LINE_HEIGHT
    }
    if (letters[at - 1] === LINE_BREAK) paragraph += 1
  }
  breakPage(page, text, at, paragraph, false)
  return y
}

/** A choice that is cut short starts the next page, or runs on there if it began this one. */
async function drawChoices(turn: Turn, page: Page, y: number): Promise<void> {
  const first = page.isMenu ? page : firstPage(true)
  const text = unpackerOf(turn, first)
  const choices = turn.places.length
  let choice = first.index
  let at = 1
  while (choice < choices && y < BOTTOM) {
    const start = at
    const top = y
    let goesOn = true
    for (; goesOn && y < BOTTOM; y += LINE_HEIGHT) {
      await unpackLine(turn, turn.menu, text, at)
      at = await drawOneLine(text.letters, at, INDENT, y)
      goesOn = text.letters[at - 1] !== LINE_BREAK
    }
    screen.fillRect(1, top + 3, 1, 1, 1)
    if (goesOn && top) at = start
    else page.rows.push(top)
    if (!goesOn) choice += 1
  }
  if (choice < choices) breakPage(page, text, at, choice, true)
}

export function choiceAt(page: Page, row: number): number {
  return page.isMenu ? page.index + row : row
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
  const counter = "^" + (choiceAt(page, row) + 1) + "/" + turn.places.length
  if (rows.length) drawText(counter, COUNTER_LEFT, FOOTER_TOP, TINY_FONT)
}
