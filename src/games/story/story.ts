import { Game, Outcome, round } from "../../core/game"
import { Key } from "../../core/machine"
import { breathe } from "../../ui/screen"
import { playTurn } from "./device-turn"
import { firstMemory, Turn } from "./rules"
import { choiceAt, drawControls, drawPage, Page } from "./view"

// A save is the page, the cursor's row and the memory as the turn began. Playing that turn again
// brings back its text, so no text is ever saved. The work is done in `draw`, which may yield.

const PLACE_NUMBERS = 2

let table: Buffer
let memory: number[]
let turn: Turn
let pages: Page[]
let pageNumber: number
let pageDrawn: number
let row: number
/** Whether the page is being read for the first time, which is when its tunes play. */
let isNew: boolean

function open(story: Buffer, state: number[], isNewTurn: boolean): number {
  table = story
  pageNumber = state[0]
  row = state[1]
  memory = state.slice(PLACE_NUMBERS)
  turn = undefined
  pages = [{ at: 0, choice: -1 }]
  pageDrawn = -1
  isNew = isNewTurn
  return 1
}

function press(key: Key): number {
  const page = pages[pageNumber]
  if (key === Key.Up) {
    if (row) row -= 1
    else if (pageNumber) {
      pageNumber -= 1
      row = Math.max(0, pages[pageNumber].rows.length - 1)
    }
  } else if (key === Key.Right && page.rows.length) {
    return open(table, [0, 0, ...turn.choose(choiceAt(page, row))], true)
  } else if (row + 1 < page.rows.length) row += 1
  else if (page.next) {
    pageNumber += 1
    row = 0
    isNew = pageNumber === pages.length
  } else if (key === Key.Right) round.outcome = Outcome.Won
  return 0
}

/** A story that ends without another word needs no last page. */
function tick(): number {
  if (turn.prose.end < 0 && !turn.targets.length) round.outcome = Outcome.Won
  return 0
}

async function draw(whole: boolean): Promise<void> {
  if (!turn) turn = await playTurn(table, memory, round.player)
  // Where a page starts is known only by drawing those before it.
  while (pages.length <= pageNumber) {
    const last = pages[pages.length - 1]
    if (!last.rows) {
      await drawPage(turn, last, false)
      await breathe()
    }
    if (last.next) pages.push(last.next)
    else pageNumber = pages.length - 1
  }
  const page = pages[pageNumber]
  if (whole || pageDrawn !== pageNumber) await drawPage(turn, page, isNew)
  pageDrawn = pageNumber
  isNew = false
  if (row >= page.rows.length) row = 0
  drawControls(turn, page, row, whole)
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
    start: (seed: number): number => open(story, [0, 0, ...firstMemory(seed)], true),
    load: (state: number[]): number => open(story, state, false),
    press,
    tick,
    draw,
    save,
  }
}
