import { millis } from "@devicescript/core"
import { Key } from "../../core/machine"
import { replayFormat } from "../../core/replay-format"
import { isDark, putOffSleep } from "./idle"
import { dropPresses, enqueue, pending } from "./queue"
import { Input, Signal } from "./signals"

// Turns the buttons' movements into presses: the pause pair, repeats, and presses that are ignored.

export const PAIR_MS = 50
const REPEAT_DELAY_MS = 400
const REPEAT_MS = 110
/** The least time for which a screen that came unasked ignores presses. */
const IGNORE_MS = 500
/** A player has stopped steering when they have pressed nothing for this long. */
const STOPPED_MS = 550

/** A bit for each Key that is down, and for each that has gone down since `takeHeld`. */
let down = 0
let tapped = 0
let lastPressAt = millis()

export let lastKey: Input = Signal.Pause
/** When the held Up or Down next repeats. */
export let repeatAt = Infinity
export let ignoreUntil = 0

export function buttonDown(key: Key | Signal.Pause): void {
  const now = millis()
  let input: Input = key
  if (key === (lastKey ^ 2) && down & (1 << lastKey) && now - lastPressAt <= PAIR_MS) {
    input = pending.pop() === undefined ? Signal.PausePair : Signal.Pause
  }
  down |= 1 << key
  tapped |= 1 << key
  lastKey = input > Key.Left ? Signal.Pause : key
  lastPressAt = now
  putOffSleep()
  repeatAt = Infinity
  if (now < ignoreUntil) return ignoreStrayPresses(ignoreUntil - now)
  if (lastKey === Key.Up || lastKey === Key.Down) repeatAt = now + REPEAT_DELAY_MS
  enqueue(input)
}

/** A contact that chattered has closed again: the button is down, but it is no new press. */
export function keepHolding(key: Key | Signal.Pause): void {
  down |= 1 << key
}

export function buttonUp(key: Key | Signal.Pause): void {
  down &= ~(1 << key)
  if (key === lastKey) repeatAt = Infinity
}

/** Has a game in play pause and save, as when the player looks away. */
export function pauseGame(): void {
  if (!isDark) enqueue(Signal.Away)
}

/** A bit for each Key that has been down since the last call, so that no short tap is missed. */
export function takeHeld(): number {
  const held = down | tapped
  tapped = 0
  return held
}

export function isDown(key: Key): boolean {
  return (down & (1 << key)) !== 0
}

/** Whether Up or Down is being held. */
export function isScrolling(): boolean {
  return repeatAt < Infinity
}

export function takeRepeat(): Input {
  repeatAt = millis() + REPEAT_MS
  return lastKey
}

export function stopRepeating(): void {
  repeatAt = Infinity
}

/**
 * For a screen that comes or goes unasked, so that a press meant for the screen before does nothing
 * on the next. Presses are dropped for `ms`, and then for as long as they keep coming.
 */
export function ignoreStrayPresses(ms = IGNORE_MS): void {
  ignoreUntil = Math.max(millis() + ms, replayFormat === 1 ? 0 : lastPressAt + STOPPED_MS)
  repeatAt = Infinity
  dropPresses()
}

/** Whether a screen should keep back its labels, because a press would do nothing yet. */
export function isIgnoringPresses(): boolean {
  return millis() < ignoreUntil && replayFormat > 2
}

/** Ends `ignoreStrayPresses`, and forgets the taps that were meant for the screen before. */
export function listenAgain(): void {
  ignoreUntil = tapped = 0
}
