import { Buttons, Game, Key, NEVER, Outcome, playing, playTune } from "pocket-brick"
import { playPast, startSpending } from "./device"
import { addressOfMedia, tableOfMedia } from "./features/long-rules"
import { Story, Turn } from "./rules"
import { twoBytes } from "./table-rules"
import { upgrade } from "./upgrade-rules"
import { firstPosition, loadPosition, Position, savePosition } from "./value-rules"
import {
  choiceAt,
  drawAhead,
  drawControls,
  drawPage,
  firstPage,
  Page,
  PAGE_LETTERS,
  PAGE_LINES,
} from "./view"

// A save is the page, the cursor's row and the position as the turn began. Playing that turn again
// brings back its text, so no text is ever saved. The work is done in `draw`: what the page needs at
// once, and what the next press is likely to need, a step to a tick, while that page is being read.

const PAGE_NUMBERS = 2
/** How long after a press the next page is drawn, out of sight. */
const LOOK_AHEAD_MS = 20
/** How much of a turn is played in one step, in ops. A press has to wait for that. */
const WORK_A_STEP = 2400
/** About what the shell has spent of a slice when it asks for a drawing. */
const SHELL_OPS = 700

let story: Story
let position: Position
/** The position as numbers, once they have been worked out. */
let saved: number[]
let turn: Turn
let page: Page
let pageNumber: number
let pageShown: Page
let row: number
/** Whether the reader has just moved on, which is when a page's tune plays. */
let movedOn: boolean
let isIdle: boolean
let isReadyForPress: boolean
/** What the choice under the cursor leads to. */
let ahead: { choice: number; turn: Turn; page: Page }

function open(at: Position): number {
  position = at
  turn = saved = ahead = undefined
  pageNumber = row = 0
  movedOn = true
  return LOOK_AHEAD_MS
}

function pick(choice: number): void {
  const known = ahead
  open(turn.choose(choice))
  if (known?.choice !== choice) return
  turn = known.turn
  page = known.page
}

function press(key: Key): number {
  const rows = page.rows.length
  if (key === Key.Up) {
    if (row) row -= 1
    else if (page.previous) {
      page = page.previous
      pageNumber -= 1
      row = Math.max(0, page.rows.length - 1)
    }
  } else if (key === Key.Right && rows) pick(choiceAt(page, row))
  else if (row + 1 < rows) row += 1
  else if (page.next) {
    page = page.next
    pageNumber += 1
    row = 0
    movedOn = true
  } else if (key === Key.Right) playing.outcome = Outcome.Won
  return LOOK_AHEAD_MS
}

function tick(): number {
  // A story that ends without another word needs no last page.
  if (turn.prose.end < 0 && !page.rows.length) playing.outcome = Outcome.Won
  else isIdle = !isReadyForPress
  return isIdle ? 0 : NEVER
}

async function draw(whole: boolean): Promise<void> {
  startSpending(SHELL_OPS)
  isReadyForPress = isIdle && (await lookAhead())
  if (!isIdle) await drawReadersPage(whole)
  isIdle = false
}

async function drawReadersPage(whole: boolean): Promise<void> {
  if (!turn) {
    turn = new Turn(story, position, playing.player)
    // Where a page starts is known only by drawing those before it.
    page = firstPage(false)
    let skipped = 0
    for (; skipped < pageNumber; skipped += 1) {
      await playPast(turn, Infinity, 0)
      await drawPage(turn, page, 0)
      if (!page.next) break
      page = page.next
    }
    pageNumber = skipped
  }
  if (pageNumber) await playPast(turn, Infinity, 0)
  if (whole || page !== pageShown) await drawPage(turn, page, row)
  // A change of wording can leave a saved cursor below the page's last choice.
  const isAstray = row && row >= page.rows.length
  if (isAstray) row = 0
  if (isAstray || page === pageShown) drawControls(turn, page, row)
  pageShown = page
  const tune = movedOn && page.tune
  if (tune) {
    const table = tableOfMedia(story, tune)
    const at = addressOfMedia(story, tune)
    playTune(table.slice(at + 2, at + 2 + twoBytes(table, at)))
  }
  movedOn = false
}

/** Takes one step of the work that the next press may need. Returns whether it was the last. */
async function lookAhead(): Promise<boolean> {
  // The shell saves before each press, and those numbers are all that is still needed of the position.
  save()
  position = undefined
  if (await playPast(turn, Infinity, 0, WORK_A_STEP)) return false
  if (await drawAhead(turn, page.next)) return false
  if (!page.rows.length) return true
  const choice = choiceAt(page, row)
  if (ahead?.choice !== choice) {
    const next = new Turn(story, turn.choose(choice), playing.player)
    ahead = { choice, turn: next, page: firstPage(false) }
  }
  if (await playPast(ahead.turn, PAGE_LINES, PAGE_LETTERS, WORK_A_STEP)) return false
  await drawAhead(ahead.turn, ahead.page)
  return true
}

function leave(): void {
  turn = page = pageShown = ahead = undefined
}

function save(): number[] {
  if (!saved) saved = savePosition(story, position)
  return [pageNumber, row, ...saved]
}

/** A game that plays what the story compiler made. `version` is a hash of all but the wording. */
export function storyGame(
  id: string,
  title: string,
  version: number,
  icon: Buffer,
  own: Story,
  saveNames?: string[],
): Game {
  return {
    id,
    title,
    icon,
    version,
    saveNames,
    buttons: Buttons.Read,
    unscored: true,
    loadsAhead: true,
    help:
      "Right turns the page, and Up turns it back.\n" +
      "At a choice, Up and Down move and Right picks.\n" +
      "Left pauses and saves.",
    start: (seed: number): number => {
      story = own
      return open(firstPosition(own.table, seed))
    },
    load: (state: number[]): number => {
      story = own
      open(loadPosition(own, state.slice(PAGE_NUMBERS)))
      pageNumber = state[0]
      row = state[1]
      movedOn = false
      return LOOK_AHEAD_MS
    },
    press,
    tick,
    draw,
    save,
    leave,
  }
}

/** Lets a game go on from what version 1 of Pocket Brick saved, when the story's hash was `hash`. */
export function withUpgrade(game: Game, own: Story, hash: number, plan: Buffer): Game {
  game.migrate = (old: number[], version: number): number[] => {
    if (version !== hash) return undefined
    return [old[0], old[1], ...savePosition(own, upgrade(own, plan, old.slice(PAGE_NUMBERS)))]
  }
  return game
}
