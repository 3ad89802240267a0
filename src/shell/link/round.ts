import { Event, stagesAhead, writeEvent } from "../../core/lockstep"
import { HostedGame } from "../../core/released-game"
import { ignoreStrayPresses, Input, Signal } from "../../ui/input"
import { BACK_TO_GAME, choose } from "../../ui/menu"
import { dropSparePictures } from "../../ui/pager"
import { breathe } from "../../ui/screen"
import { music, playMusic, stopMusic } from "../../ui/sound"
import { drawWhole, STILL_MS } from "../playing/game-loop"
import { confirmLeaving, isOver, takeAway, waitFor } from "./conversation"
import { isLinked, sendNow } from "./connection"
import { playSteps, startRound } from "./steps"

// A linked round starts, stops and goes on again on both handhelds together.

/** A player goes on steering for this long after the game has stopped. */
const REACTION_MS = 350

/** Plays a round, once both players are ready for it. Returns false if the match is over first. */
export async function playRound(game: HostedGame, seed: number): Promise<boolean> {
  if (!(await bothReady(game.title))) return false
  // Starting a game is a slice's work by itself.
  await breathe()
  startRound(game, seed)
  let stillMs = game.startsAtOnce ? 0 : STILL_MS
  while (true) {
    dropSparePictures()
    await drawWhole(game)
    const stop: Input = takeAway() ? Signal.Pause : await playSteps(stillMs)
    const tune = music
    stopMusic()
    if (stop === Signal.Due) break
    const isPause = stop === Signal.Pause || stagesAhead() === 1
    if (isPause && !(await pause(stop === Signal.Pause))) return false
    if (!isPause && stagesAhead() < 1) ignoreStrayPresses()
    if (!(await bothReady(isPause ? "Paused" : "Link lost"))) return false
    if (tune) playMusic(tune)
    stillMs = STILL_MS
  }
  tell(Event.RoundOver)
  return true
}

/** Returns false if either player leaves. */
async function pause(isAsked: boolean): Promise<boolean> {
  tell(Event.Pause)
  if (!isAsked) ignoreStrayPresses(REACTION_MS)
  while ((await choose("Paused", ["Continue", "Quit"], 0, BACK_TO_GAME)) > 0) {
    if (await confirmLeaving()) return false
  }
  return true
}

/** Waits until the other player wants to go on too. Returns false if either leaves. */
async function bothReady(title: string): Promise<boolean> {
  tell(Event.Ready)
  return (await waitFor(title, canGoOn)) && !isOver()
}

function canGoOn(): boolean {
  return isOver() || (isLinked() && stagesAhead() >= 0)
}

function tell(event: Event): void {
  writeEvent(event)
  sendNow()
}
