import { Game, Outcome, round } from "../../core/game"
import { Key } from "../../core/machine"
import { TILES_ICON } from "../../generated/sprites"
import { CRASH_TUNE, MERGE_TUNE } from "../../generated/tunes"
import { playTune } from "../../ui/sound"
import { Puzzle, Slide, Win } from "./rules"
import { drawLanded, drawScore, drawScoreLabel, drawSliding, drawTiles, dropView } from "./view"

const FRAME_MS = 25
/** Time to see the board before it is judged won or lost. */
const LAST_LOOK_MS = 600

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
  round.score = puzzle.score
  return LAST_LOOK_MS
}

function press(key: Key): number {
  const slid = puzzle.move(key)
  if (!slid) return 0
  if (slid.gained) playTune(MERGE_TUNE)
  round.score = puzzle.score
  slide = slid
  slideKey = key
  frame = Frame.Leaving
  frameDrawn = undefined
  return FRAME_MS
}

function tick(): number {
  if (frame < Frame.Scored) {
    frame += 1
    return frame < Frame.Scored ? FRAME_MS : LAST_LOOK_MS
  }
  if (puzzle.win === Win.Fresh) {
    puzzle.win = Win.Celebrated
    round.outcome = Outcome.Milestone
  } else if (puzzle.isOver()) {
    playTune(CRASH_TUNE)
    round.outcome = Outcome.Lost
  }
  return 0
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
    "Slide the tiles. Equal ones merge. Make 2048, then keep going if you like.\n" +
    "Under Plain rules every press adds a 2, and a full board ends the game.\n" +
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
