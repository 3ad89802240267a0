import {
  Align,
  breathe,
  drawPlayerTag,
  drawSprite,
  drawText,
  playing,
  Rival,
  screen,
  SCREEN_WIDTH,
  TINY_FONT,
} from "pocket-brick"
import {
  BOMB,
  BUTTONS,
  CARD,
  CHOSEN,
  COLUMNS_TABLE,
  CURSOR,
  FLAME,
  FUSE_SECONDS_TABLE,
  LEFT_TABLE,
  MATCHED,
  TOP_TABLE,
  TURNED,
} from "./assets"
import { Face, FOUND, Mode, secondsLeft, Table } from "./rules"

const PITCH = 12
const PICTURES = 10
const CARDS_A_BREATH = 8
const PANEL_LEFT = 61
const PANEL_WIDTH = 23
/** Alone, the panel has the score, then the tries or the bomb, then the buttons. */
const LABEL_LEFT = PANEL_LEFT + 4
const LINE_PITCH = 6
const SECOND_TOP = 14
const BUTTONS_TOP = 29
const PLAYER_PITCH = 10
const FUSE_TOP = SECOND_TOP + 1
const FUSE_LEFT = 65
const FUSE_LENGTH = 16

// What is on the screen, so that only what differs is drawn.
let drawnFrames: number[]
let drawnCursor: number
let drawnLevel: number
let drawnTries: number
let drawnFlicker: number

export function dropView(): void {
  drawnFrames = undefined
}

export async function drawTable(table: Table, whole: boolean): Promise<void> {
  const { frames, cursor, level, tries } = table
  // Over the link, the press or tick before this has had most of a slice.
  await breathe()
  if (whole || level !== drawnLevel) {
    screen.fill(0)
    drawnFrames = []
    drawnTries = drawnFlicker = undefined
    drawnLevel = level
    drawnCursor = cursor
    if (table.mode !== Mode.ForTwo) drawLabels(table.mode)
  }
  if (cursor !== drawnCursor) drawnFrames[cursor] = drawnFrames[drawnCursor] = undefined
  drawnCursor = cursor
  let count = 0
  for (let place = frames.length - 1; place >= 0; place -= 1) {
    if (frames[place] !== drawnFrames[place]) {
      drawnFrames[place] = frames[place]
      drawCard(table, place)
      count += 1
      if (count % CARDS_A_BREATH === 0) await breathe()
    }
  }
  // Scores and the turn change only as a try ends.
  if (tries !== drawnTries) drawScores(table)
  drawnTries = tries
  if (table.mode === Mode.Fuse) drawFuse(table)
}

function drawCard(table: Table, place: number): void {
  const { level } = table
  const columns = COLUMNS_TABLE[level]
  const x = LEFT_TABLE[level] + (place % columns) * PITCH
  const y = TOP_TABLE[level] + Math.idiv(place, columns) * PITCH
  const frame = table.frames[place]
  // Each level starts at another picture, so that the small boards differ.
  const picture = (((table.cards[place] % FOUND) >> 1) + 3 * level) % PICTURES
  if (frame === Face.Up) drawSprite(TURNED, x, y, picture)
  else if (frame === Face.Matched) drawSprite(MATCHED, x, y, picture)
  else drawSprite(CARD, x, y, frame)
  if (place === table.cursor && frame !== Face.Up) drawSprite(frame ? CURSOR : CHOSEN, x, y)
}

function drawLabels(mode: Mode): void {
  drawText("SCORE", LABEL_LEFT, 0, TINY_FONT)
  if (mode === Mode.Calm) drawText("TRIES", LABEL_LEFT, SECOND_TOP, TINY_FONT)
  drawSprite(BUTTONS, PANEL_LEFT, BUTTONS_TOP)
}

function drawScores(table: Table): void {
  if (table.mode === Mode.ForTwo) {
    for (let side = 0; side < 2; side += 1) {
      drawPlayerTag(side, PANEL_LEFT + 1, PLAYER_PITCH * side)
      drawNumber(table.scores[side], PLAYER_PITCH * side + 1)
    }
    const isMine = playing.rival === Rival.Person || table.turn === playing.side
    drawSprite(BUTTONS, PANEL_LEFT, BUTTONS_TOP, +!isMine)
  } else {
    drawNumber(table.scores[0], LINE_PITCH)
    if (table.mode === Mode.Calm) drawNumber(table.tries, SECOND_TOP + LINE_PITCH)
  }
}

function drawFuse(table: Table): void {
  const flicker = (table.fuse + 3) >> 2
  if (flicker === drawnFlicker) return
  drawnFlicker = flicker
  const seconds = secondsLeft(table)
  const length = Math.idiv(seconds * FUSE_LENGTH, FUSE_SECONDS_TABLE[table.level])
  screen.fillRect(PANEL_LEFT, FUSE_TOP - 2, PANEL_WIDTH, BUTTONS_TOP - SECOND_TOP, 0)
  drawSprite(BOMB, PANEL_LEFT, FUSE_TOP, +!seconds)
  if (!seconds) return
  screen.fillRect(FUSE_LEFT, FUSE_TOP, length, 1, 1)
  drawSprite(FLAME, FUSE_LEFT + length - 2, FUSE_TOP - 2, flicker & 1)
  drawNumber(seconds, FUSE_TOP + LINE_PITCH)
}

/** Numbers only grow while they are on the screen, so the new digits cover the old. */
function drawNumber(value: number, y: number): void {
  drawText("" + value, SCREEN_WIDTH + 1, y, TINY_FONT, Align.Right)
}
