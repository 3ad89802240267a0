import { Game, Key, NEVER, Outcome, playing, playTune, Wait } from "pocket-brick"
import { CRASH_TUNE, MERGE_TUNE, TILES_ICON } from "./assets"
import { Puzzle, Slide, Win } from "./rules"
import { drawLanded, drawScore, drawScoreLabel, drawSliding, drawTiles, dropView } from "./view"

const FRAME_MS = 25
/** Time to see the board before it is judged won or lost. */
const LAST_LOOK_MS = 600

/** A slide and a last look. */
const TICKS_TO_WIN = 28

/** A move is shown in five frames. The rules are done before the first, so a press never waits. */
enum Frame {
  Leaving = 1,
  Arriving,
  Landed,
  Settled,
  Scored,
}

let puzzle: Puzzle
let slide: Slide
let slideKey: Key
let frame: Frame
let frameDrawn: Frame
/** Counts down to the win's screen, however much is pressed meanwhile. 0 unless there is a win to show. */
let ticksToWin: number

function start(seed: number, options: number[]): number {
  puzzle = new Puzzle()
  puzzle.begin(seed, options[0])
  return settle()
}

function load(state: number[]): number {
  puzzle = new Puzzle()
  puzzle.load(state)
  return settle()
}

function settle(): number {
  frame = Frame.Scored
  ticksToWin = 0
  playing.score = puzzle.score
  return LAST_LOOK_MS
}

function press(key: Key): Wait {
  const slid = puzzle.move(key)
  if (!slid) return undefined
  if (slid.gained) playTune(MERGE_TUNE)
  playing.score = puzzle.score
  slide = slid
  slideKey = key
  frame = Frame.Leaving
  frameDrawn = undefined
  if (ticksToWin) return undefined
  if (puzzle.win === Win.Fresh) ticksToWin = TICKS_TO_WIN
  return FRAME_MS
}

function tick(): number {
  if (ticksToWin) {
    ticksToWin -= 1
    if (frame < Frame.Scored) frame += 1
    if (ticksToWin) return FRAME_MS
  } else if (frame < Frame.Scored) {
    frame += 1
    return frame < Frame.Scored ? FRAME_MS : LAST_LOOK_MS
  }
  if (puzzle.win === Win.Fresh) {
    puzzle.win = Win.Celebrated
    playing.outcome = Outcome.Milestone
  } else if (puzzle.isOver()) {
    playTune(CRASH_TUNE)
    playing.outcome = Outcome.Lost
  }
  return NEVER
}

function draw(whole: boolean): void {
  if (frame === frameDrawn && !whole) return
  frameDrawn = frame
  if (whole) drawScoreLabel()
  if (whole || frame === Frame.Scored) drawScore()
  if (frame < Frame.Landed) drawSliding(slide, slideKey, frame)
  else if (frame === Frame.Landed) drawLanded(slide)
  else if (whole || frame === Frame.Settled) drawTiles(puzzle.tiles)
}

function leave(): void {
  puzzle = slide = undefined
  dropView()
}

export const game: Game = {
  id: "2048",
  title: "2048",
  icon: TILES_ICON,
  help:
    "Slide the tiles. Equal ones merge, and score what they make. " +
    "Make 2048 to win, then keep going. The game ends when no move is left.\n" +
    "Under Plain rules every press adds a 2, the score is the sum of the tiles, " +
    "and a full board ends the game.\n" +
    "Two opposite buttons together pause. Undo is there.",
  options: [{ name: "Rules", values: ["Classic", "Plain"], ownScores: true }],
  start,
  load,
  press,
  tick,
  draw,
  leave,
  save: (): number[] => puzzle.save(),
  undo: (): number[] => puzzle.undone(),
}
