import { Game, Outcome, round } from "../../core/game"
import { Key } from "../../core/machine"
import { TILES_ICON } from "../../generated/sprites"
import { CRASH_TUNE, MERGE_TUNE } from "../../generated/tunes"
import { playTune } from "../../ui/sound"
import { Puzzle, Slide } from "./rules"
import { drawLanded, drawScore, drawSliding, drawTiles } from "./view"

const FRAME_MS = 33
/** Time to see the board that ended the game, or won it. */
const LAST_LOOK_MS = 600

/** A move is shown in four frames. The rules are done before the first, so a press never waits. */
enum Frame {
  Leaving,
  Arriving,
  Landed,
  Settled,
}

let puzzle: Puzzle
let slide: Slide
let frame: Frame
let scoreDrawn: number
/** Whether the player has yet to be told of their win. */
let justWon: boolean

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
  frame = Frame.Settled
  justWon = false
  round.score = puzzle.score
  return puzzle.isOver() ? LAST_LOOK_MS : 0
}

function press(key: Key): number {
  const hadWon = puzzle.won
  const slid = puzzle.move(key)
  if (!slid) return 0
  if (puzzle.won && !hadWon) justWon = true
  if (slid.gained) playTune(MERGE_TUNE)
  round.score = puzzle.score
  slide = slid
  frame = Frame.Leaving
  return FRAME_MS
}

function tick(): number {
  if (frame < Frame.Settled) {
    frame += 1
    if (frame < Frame.Settled) return FRAME_MS
    return justWon || puzzle.isOver() ? LAST_LOOK_MS : 0
  }
  round.outcome = justWon ? Outcome.Milestone : Outcome.Lost
  if (!justWon) playTune(CRASH_TUNE)
  return 0
}

function draw(whole: boolean): void {
  // The score waits for the last frame, which has the least else to do.
  if (whole || (frame === Frame.Settled && scoreDrawn !== round.score)) {
    scoreDrawn = round.score
    drawScore()
  }
  if (frame === Frame.Settled) drawTiles(puzzle.tiles)
  else if (frame === Frame.Landed) drawLanded(slide)
  else drawSliding(slide, frame === Frame.Leaving ? 96 : 192)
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
  save: (): number[] => puzzle.save(),
  undo: (): number[] => puzzle.undone(),
}
