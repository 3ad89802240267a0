import { millis } from "@devicescript/core"
import { Ending, GameForTwo } from "../../core/link"
import { Key } from "../../core/machine"
import { ignoreStrayPresses, listenAgain, nextInput, Signal } from "../../ui/input"
import { BACK_TO_GAME, choose } from "../../ui/menu"
import { dropSparePictures } from "../../ui/pager"
import { confirmLeaving, isOver, waitFor } from "./conversation"
import { link, sendNow } from "./connection"

// A round runs in lockstep: no step is made until both players' moves for it are known.

/** Moves that make no step. The values follow Key's. */
enum Move {
  Pause = 4,
  /** Both games stand still for a moment, so that the players can find their places. */
  Ready,
}

export const READY_MS = 1200
/** A player goes on steering for this long after the game has stopped. */
const REACTION_MS = 350
/** A move that is this late freezes the game with a message. */
const LATE_MS = 1000

let game: GameForTwo
let isByCable: boolean
/** The move to make in place of the player's next. */
let request: Move
let lastPressCounted: boolean
let pressedPause: boolean

export function useGame(chosen: GameForTwo, byCable: boolean): void {
  game = chosen
  isByCable = byCable
}

/** Plays a round, whose first step comes after `wait` ms. Returns false if either player left. */
export async function playRound(wait: number): Promise<boolean> {
  request = undefined
  listenAgain()
  dropSparePictures()
  await game.draw(true)
  while (game.ending() === Ending.None) {
    const due = millis() + wait
    await steerUntil(due, (): boolean => request === Move.Pause || isOver())
    const mine: number = request ?? game.move()
    request = undefined
    const theirs = isByCable ? await exchange(mine, due + LATE_MS) : game.computerMove()
    if (theirs === undefined) return false

    wait = READY_MS
    if (mine === Move.Pause || theirs === Move.Pause) {
      if (!(await pause(mine === Move.Pause && pressedPause))) return false
      request = undefined
      await game.draw(true)
    } else if (mine !== Move.Ready && theirs !== Move.Ready) {
      wait = game.step(mine, theirs)
      await game.draw(false)
    }
  }
  return true
}

/** Returns false if either player leaves. */
async function pause(isAsked: boolean): Promise<boolean> {
  if (!isAsked) ignoreStrayPresses(REACTION_MS)
  while ((await choose("Paused", ["Continue", "Quit"], 0, BACK_TO_GAME)) > 0) {
    if (await confirmLeaving()) return false
  }
  return await bothReady("Paused")
}

/** Waits until the other player wants to go on too. Returns false if either leaves. */
export async function bothReady(title: string): Promise<boolean> {
  if (!isByCable) return true
  tell(Move.Ready)
  return (await waitFor(title, isAnswered)) && !isOver()
}

/** Returns the other player's move, or undefined if either leaves. */
async function exchange(mine: number, lateAt: number): Promise<number> {
  tell(mine)
  if (!(await steerUntil(lateAt, isAnswered))) {
    ignoreStrayPresses()
    if (!(await waitFor("Link lost", isAnswered))) return undefined
    request = request ?? Move.Ready
    await game.draw(true)
  }
  return isOver() ? undefined : link.theirMove()
}

function tell(move: number): void {
  if (isOver()) return
  link.move(move)
  sendNow()
}

function isAnswered(): boolean {
  return isOver() || link.theirMove() !== undefined
}

/** Gives the game its presses until `isDone` holds. Returns false if the time `due` comes first. */
async function steerUntil(due: number, isDone: () => boolean): Promise<boolean> {
  while (!isDone()) {
    const input = await nextInput(due, false, isDone)
    if (input === Signal.Due) return false
    if (input <= Key.Left) lastPressCounted = game.press(input as Key)
    else if (input <= Signal.PausePair || input === Signal.Away) {
      if (input === Signal.PausePair && lastPressCounted) game.takeBack()
      request = Move.Pause
      pressedPause = input !== Signal.Away
    }
  }
  return true
}
