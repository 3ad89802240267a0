import { millis } from "@devicescript/core"
import { Image } from "@devicescript/graphics"
import { Buttons, Game, NEVER, Outcome, playing, Wait } from "../../core/contract"
import { Key } from "../../core/machine"
import { replayFormat } from "../../core/replay-format"
import { afterShowing, doChores } from "../../ui/chores"
import {
  Input,
  lastKey,
  listenAgain,
  nextInput,
  putOffSleep,
  Signal,
  takeHeld,
} from "../../ui/input"
import { dropSparePictures } from "../../ui/pager"
import { breathe, clearScreen, forgetMarks, screen, show } from "../../ui/screen"

/** After a longer hold-up, such as a save, a game with a frame rate does not race to catch up. */
export const MAX_LAG_MS = 150
/** Even a game whose ticks alone are too slow is seen. */
export const MAX_SKIPPED_DRAWINGS = 3

/** A game that moves by itself holds still this long when it appears. */
export const STILL_MS = 1000

let stillUntil = 0
/** The button that closed the menu. Pressed once too often, it must not act in the game. */
let menuKey: Input

/** Starts the still second, and returns its length. */
export function holdStill(): number {
  if (replayFormat > 2) stillUntil = millis() + STILL_MS
  menuKey = lastKey
  return STILL_MS
}

/** The time from one tick to the next, where the game asks for no other. */
export function frameMsOf(game: Game): number {
  return game.frameRate > 0 ? 1000 / game.frameRate : NEVER
}

/**
 * Feeds a game its presses and ticks, the first after `wait` ms. Returns what stopped it, or
 * Signal.Due when it has an outcome. `onIdle` runs after a minute without a press.
 */
export async function runGame(
  game: Game,
  wait: number,
  onIdle: () => Promise<void>,
): Promise<Input> {
  const frameMs = frameMsOf(game)
  const maxLag = frameMs < NEVER ? MAX_LAG_MS : 0
  const isRead = game.buttons === Buttons.Read
  const isHeld = game.buttons === Buttons.Hold
  // Ticks are timed from when they were due, not from when they ran, so that a game never drifts.
  let due = millis() + wait
  let beforePress: number[]
  let pictureBeforePress: Image
  let skipped = 0
  listenAgain()
  dropSparePictures()
  await drawWhole(game)
  if (await doChores()) await drawWhole(game)
  if (maxLag) {
    // A whole picture can take longer than a frame, and the first ticks must not hurry to make up for it.
    await show()
    due = Math.max(due, millis())
  }
  while (true) {
    const input = await nextInput(due, isRead)
    let draws = true
    if (input === Signal.Due) {
      wait = game.tick(isHeld ? takeHeld() : 0, 0) as number
      due = Math.max(due + (wait ?? frameMs), millis() - maxLag)
      if (maxLag) {
        draws = due > millis() || skipped === MAX_SKIPPED_DRAWINGS
        skipped = draws ? 0 : skipped + 1
      }
    } else if (input === Signal.Idle) {
      if (isHeld && takeHeld()) putOffSleep()
      else {
        await onIdle()
        await drawWhole(game)
      }
    } else if (input < (isRead ? Key.Left : Signal.Pause)) {
      if (isHeld && input === menuKey && millis() < stillUntil) {
        takeHeld()
        continue
      }
      if (!game.press) continue
      if (!isHeld) {
        beforePress = game.save()
        // A game that is read needs the heap for the pages that it draws ahead.
        if (!isRead) pictureBeforePress = screen.clone()
      }
      wait = game.press(input as Key, 0) as number
      if (wait !== undefined) due = millis() + wait
      // A game with a frame rate shows the press with its next tick.
      draws = !maxLag
    } else {
      if (input === Signal.PausePair) {
        if (beforePress) goBackTo(game, beforePress, pictureBeforePress)
        else game.takeBack?.(0)
      }
      return input
    }
    if (playing.outcome !== Outcome.Playing) return Signal.Due
    if (draws) await game.draw(false)
  }
}

function goBackTo(game: Game, state: number[], picture?: Image): void {
  if (picture) screen.drawImage(picture, 0, 0)
  // The pause menu needs the right state only to know whether it can offer Undo.
  if (game.undo) game.load(state)
  else afterShowing(async (): Promise<Wait> => game.load(state))
}

export async function drawWhole(game: Game): Promise<void> {
  await breathe()
  clearScreen()
  await game.draw(true)
  forgetMarks()
}
