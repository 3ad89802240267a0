import {
  Align,
  breathe,
  drawPlayerTag,
  drawSprite,
  drawText,
  FOOTER_TOP,
  playing,
  Rival,
  screen,
  SCREEN_WIDTH,
  TINY_FONT,
} from "pocket-brick"
import {
  BOARD_END,
  BOARD_END_MIRRORED,
  BUTTONS,
  COUNT_Y_TABLE,
  HAND,
  HAND_FRAME_TABLE,
  HAND_X_TABLE,
  HOLE_X_TABLE,
  HOLE_Y_TABLE,
  PIT,
  STORE,
} from "./assets"
import { Hand, Task } from "./hand-rules"
import { HOLES, PITS, SIDE, TURN } from "./rules"

const BOARD_TOP = 7
const BOARD_HEIGHT = 28
const COUNT_WIDTH = 7
const COUNT_HEIGHT = 5
/** The hand moves along a lane between the rows. */
const LANE_LEFT = 12
const LANE_WIDTH = 59
const HAND_TOP = 17
const HAND_HEIGHT = 8
const FULLEST_PIT = 7
/** A store shows a row of seeds for every four that it holds, under its count. */
const STORE_ROOM = 22
const SEED_ROW_HEIGHT = 3
const MOST_SEED_ROWS = 5

/** The board that is on the screen, and the task, so that only what differs is drawn. */
let drawn: number[]
let drawnTask: Task

export function dropView(): void {
  drawn = undefined
}

export async function drawBoard(hand: Hand, whole: boolean): Promise<void> {
  const { shown, task } = hand
  if (whole) {
    drawn = []
    screen.fillRect(2, BOARD_TOP, 79, BOARD_HEIGHT, 1)
    drawSprite(BOARD_END, 0, BOARD_TOP)
    drawSprite(BOARD_END_MIRRORED, 81, BOARD_TOP)
  }
  for (let hole = 0; hole < HOLES; hole += 1) {
    if (shown[hole] !== drawn[hole]) {
      drawHole(placeOf(hole), shown[hole])
      if (whole && hole % SIDE === PITS) await breathe()
    }
  }
  const place = placeOf(hand.hole)
  screen.fillRect(LANE_LEFT, HAND_TOP, LANE_WIDTH, HAND_HEIGHT, 1)
  drawSprite(HAND, HAND_X_TABLE[place], HAND_TOP, HAND_FRAME_TABLE[place] + hand.pose)

  const isNewTurn = shown[TURN] !== drawn[TURN]
  if (isNewTurn) {
    drawPlayerTag(playing.side, 71, 35)
    drawPlayerTag(playing.side ^ 1, 0, 0)
  }
  if (isNewTurn || task !== drawnTask) drawFooter(task)
  drawn = shown.slice()
  drawnTask = task
}

/** Whoever holds the handheld has the bottom row. */
function placeOf(hole: number): number {
  return (hole + playing.side * SIDE) % HOLES
}

function drawHole(place: number, seeds: number): void {
  const x = HOLE_X_TABLE[place]
  const countY = COUNT_Y_TABLE[place]
  const isStore = place % SIDE === PITS
  let blankHeight = COUNT_HEIGHT
  if (isStore)
    blankHeight = STORE_ROOM - SEED_ROW_HEIGHT * Math.min((seeds + 3) >> 2, MOST_SEED_ROWS)
  drawSprite(
    isStore ? STORE : PIT,
    x,
    HOLE_Y_TABLE[place],
    isStore ? 0 : Math.min(seeds, FULLEST_PIT),
  )
  screen.fillRect(x + 1, countY, COUNT_WIDTH, blankHeight, 0)
  drawText("" + seeds, x + 5, countY, TINY_FONT, Align.Centre)
}

function drawFooter(task: Task): void {
  // By Task.
  const remarks = ["", "AGAIN!", "EMPTY!", "GAME OVER", "SOWING", "CAPTURE!", "LAST SEEDS"]
  screen.fillRect(0, FOOTER_TOP, SCREEN_WIDTH, 5, 0)
  drawText(remarks[task], 0, FOOTER_TOP, TINY_FONT)
  if (task >= Task.Finished) return
  if (playing.rival === Rival.Person || playing.turn === playing.side)
    drawSprite(BUTTONS, 32, FOOTER_TOP)
  else drawText("THINKING...", 42, FOOTER_TOP, TINY_FONT)
}
