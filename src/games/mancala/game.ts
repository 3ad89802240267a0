import {
  breathe,
  Game,
  Key,
  NEVER,
  Outcome,
  playing,
  playTune,
  Rival,
  think,
  Wait,
} from "pocket-brick"
import { AGAIN_TUNE, CAPTURE_TUNE, EMPTY_TUNE, ICON, SEED_TUNE, STORE_TUNE } from "./assets"
import { choosePit } from "./computer-rules"
import { Hand, Pose, Task } from "./hand-rules"
import { FIRST_STORE, isOver, newBoard, PITS, SEEDS, SIDE, TURN } from "./rules"
import { drawBoard, dropView } from "./view"

const FRAME_MS = 130
const HURRIED_MS = 25
/** The computer's hand wanders at this pace while it thinks, and then points at its choice. */
const WANDER_MS = 200
const POINT_MS = 350
/** An Up that hurries the hand may be one of several. None sows until they have stopped for this long. */
const SETTLE_MS = 400
/** Time to read the stores before the result. */
const LAST_LOOK_MS = 1000

// A saved game is the board, then the pit that each side last pointed at, then the computer's dice.
const CURSORS = TURN + 1
const DICE = CURSORS + 2

let hand: Hand
let cursors: number[]
let dice: number
let frameMs: number
let computerHasChosen: boolean
let isHurriedByUp: boolean

function start(seed: number): number {
  return load([...newBoard(playing.round & 1), 0, 0, seed])
}

function load(state: number[]): number {
  hand = new Hand(state.slice(0, CURSORS))
  cursors = state.slice(CURSORS, DICE)
  dice = state[DICE]
  isHurriedByUp = false
  return awaitMove()
}

/** Hands the turn over, or ends the round. */
function awaitMove(): number {
  const { board } = hand
  playing.turn = board[TURN]
  computerHasChosen = false
  moveCursor(0)
  if (!isOver(board)) return isComputersTurn() ? HURRIED_MS : isHurriedByUp ? SETTLE_MS : NEVER
  hand.task = Task.Finished
  return LAST_LOOK_MS
}

function isComputersTurn(): boolean {
  return playing.rival === Rival.Computer && playing.turn === 1
}

function moveCursor(by: number): void {
  const { turn } = playing
  cursors[turn] = (cursors[turn] + by + PITS) % PITS
  hand.hole = turn * SIDE + cursors[turn]
}

function play(): number {
  hand.playPit(cursors[playing.turn])
  if (hand.task !== Task.Sowing) {
    playTune(EMPTY_TUNE)
    return NEVER
  }
  dice = (dice + 1) | 0
  frameMs = FRAME_MS
  return FRAME_MS
}

function press(key: Key): Wait {
  if (hand.task >= Task.Sowing) {
    frameMs = HURRIED_MS
    // Over the link, the next move is made on other buttons.
    isHurriedByUp = key === Key.Up && playing.rival !== Rival.Link
    return tick()
  }
  if (isComputersTurn() || hand.task === Task.Finished || key === Key.Down) return undefined
  if (key === Key.Up) return isHurriedByUp ? SETTLE_MS : play()
  isHurriedByUp = false
  if (hand.task === Task.FindingNoSeeds) hand.task = Task.Choosing
  // On one handheld the second player has the top row, which is sown from right to left.
  const isTopRow = playing.rival === Rival.Person && playing.turn === 1
  moveCursor((key === Key.Right) === isTopRow ? -1 : 1)
  return undefined
}

function tick(): number {
  if (hand.task >= Task.Sowing) return moveHand()
  isHurriedByUp = false
  if (hand.task !== Task.Finished) return isComputersTurn() ? playComputer() : NEVER
  const lead = hand.board[FIRST_STORE] - SEEDS / 2
  playing.outcome = lead > 0 ? Outcome.FirstWon : lead ? Outcome.SecondWon : Outcome.Draw
  return NEVER
}

function moveHand(): number {
  const drops = hand.pose === Pose.Closed
  hand.moveOn()
  const { task } = hand
  if (task < Task.Sowing) {
    const wait = awaitMove()
    if (hand.task === Task.GoingAgain) playTune(AGAIN_TUNE)
    return wait
  }
  const isSowing = task === Task.Sowing
  if (drops) playTune(hand.hole % SIDE < PITS ? SEED_TUNE : isSowing ? STORE_TUNE : CAPTURE_TUNE)
  // Seeds that are carried across the board go slowly enough to follow.
  return isSowing ? frameMs : 2 * frameMs
}

function playComputer(): number {
  if (computerHasChosen) return play()
  const pit = think(async () => await choosePit(hand.board, playing.options[0], dice, breathe))
  computerHasChosen = pit !== undefined
  moveCursor(computerHasChosen ? pit - cursors[1] : 1)
  return computerHasChosen ? POINT_MS : WANDER_MS
}

function leave(): void {
  hand = cursors = undefined
  dropView()
}

export const game: Game = {
  id: "mancala",
  title: "Mancala",
  icon: ICON,
  help:
    "Get the most seeds into your store. Left and Right pick a pit. Up sows it, a seed to each hole. " +
    "A press hurries the hand.\n" +
    "End in your store to go again. End in an empty pit of yours to capture the seeds opposite.\n" +
    "When a row is empty, each side keeps what it has left.\nUp and Down together pause.",
  rivals: [Rival.Computer, Rival.Person, Rival.Link],
  options: [{ name: "Level", values: ["1", "2", "3", "4", "5"], isLevel: true }],
  unscored: true,
  start,
  load,
  press,
  tick,
  draw: async (whole) => await drawBoard(hand, whole),
  leave,
  save: (): number[] => [...hand.board, ...cursors, dice],
}
