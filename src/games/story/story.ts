import { Game, Outcome, round } from "../../core/game"
import { Key } from "../../core/machine"
import { playTune } from "../../ui/sound"
import { playTurn } from "./device-turn"
import { Header, Turn } from "./rules"
import { drawAhead, drawControls, drawPage, Page } from "./view"

// A save is the page, the cursor's row and the memory as the turn began. Playing that turn again
// brings back its text, so no text is ever saved. The work is done in `draw`, which may yield.

const PLACE_NUMBERS = 2
/** How long after a press the next page is drawn, out of sight. */
const LOOK_AHEAD_MS = 20

let table: Buffer
let memory: number[]
let turn: Turn
let page: Page
let pageNumber: number
let pageShown: Page
let row: number
/** Whether the reader has just moved on, which is when a page's tune plays. */
let movedOn: boolean
let isIdle: boolean

function open(story: Buffer, state: number[], isNew: boolean): number {
  table = story
  pageNumber = state[0]
  row = state[1]
  memory = state.slice(PLACE_NUMBERS)
  turn = undefined
  movedOn = isNew
  return LOOK_AHEAD_MS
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
  } else if (key === Key.Right && rows) {
    open(table, [0, 0, ...turn.choose(page.choice + row)], true)
  } else if (row + 1 < rows) row += 1
  else if (page.next) {
    page = page.next
    pageNumber += 1
    row = 0
    movedOn = true
  } else if (key === Key.Right) round.outcome = Outcome.Won
  return LOOK_AHEAD_MS
}

function tick(): number {
  // A story that ends without another word needs no last page.
  if (turn.prose.end < 0 && !page.rows.length) round.outcome = Outcome.Won
  else isIdle = true
  return 0
}

async function draw(whole: boolean): Promise<void> {
  if (!turn) {
    turn = await playTurn(table, memory, round.player)
    // Where a page starts is known only by drawing those before it.
    page = { from: 0, choice: 0 }
    for (let skipped = 0; skipped < pageNumber; skipped += 1) {
      await drawPage(turn, page, 0)
      if (page.next) page = page.next
    }
  }
  if (whole || page !== pageShown) await drawPage(turn, page, row)
  else drawControls(turn, page, row)
  pageShown = page
  // A change of font could leave a saved cursor below the last choice.
  if (row >= page.rows.length) row = 0
  const tune = movedOn ? page.tune : 0
  if (tune) playTune(table.slice(tune + 2, tune + 2 + table.getAt(tune, "u16")))
  if (whole || isIdle) await drawAhead(turn, page.next)
  movedOn = isIdle = false
}

function leave(): void {
  turn = page = pageShown = undefined
}

function save(): number[] {
  return [pageNumber, row, ...memory]
}

/** A game that plays a table from the story compiler. `version` is a hash of the table. */
export function storyGame(
  id: string,
  title: string,
  version: number,
  icon: Buffer,
  story: Buffer,
): Game {
  return {
    id,
    title,
    icon,
    version,
    isStory: true,
    help:
      "Right turns the page, and Up turns it back.\n" +
      "At a choice, Up and Down move and Right picks.\n" +
      "Left pauses and saves.",
    start: (seed: number): number => open(story, [0, 0, Header.Code, seed], true),
    load: (state: number[]): number => open(story, state, false),
    press,
    tick,
    draw,
    save,
    leave,
  }
}
