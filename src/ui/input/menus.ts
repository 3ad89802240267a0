import { millis, sleep } from "@devicescript/core"
import { Key } from "../../core/machine"
import { CLICK_TUNE } from "../../generated/tunes"
import { doChores } from "../chores"
import { clearFooter } from "../frame"
import { show } from "../screen"
import { playTuneAfter } from "../sound"
import { ignoreUntil, isIgnoringPresses } from "./buttons"
import { Input, Signal } from "./signals"
import { nextInput } from "./waiting"

/** Something besides the player that can break into a menu. */
export interface Interruption {
  isDue: () => boolean
  /** Returns the input that the menu gets. After a signal, a menu draws itself again. */
  run: () => Promise<Input>
}

/** A click takes a millisecond to send, so it waits until a menu has had time to draw. */
const CLICK_LAG_MS = 20

export let interruption: Interruption
let notice: () => Promise<void>

/** Has the next menu run `tell` before it waits for a press. */
export function postNotice(tell: () => Promise<void>): void {
  notice = tell
}

export function interruptMenus(by: Interruption): void {
  interruption = by
}

/** Runs `action` with another interruption, or with none, and then puts back the one before. */
export async function withInterruption<T>(by: Interruption, action: () => Promise<T>): Promise<T> {
  const before = interruption
  interruption = by
  try {
    return await action()
  } finally {
    interruption = before
  }
}

/** The next input as menus take it: Up and Down repeat, presses click, and Pause goes back. */
export async function nextMenuInput(): Promise<Input> {
  if (isIgnoringPresses()) return await waitWithoutLabels()
  if (await doChores()) return Signal.Away
  if (notice) {
    const tell = notice
    notice = undefined
    await tell()
    return Signal.Away
  }
  const input = await nextInput(Infinity, true, interruption?.isDue)
  if (input === Signal.News) return await interruption.run()
  if (input <= Key.Left) playTuneAfter(CLICK_LAG_MS, CLICK_TUNE)
  return input === Signal.Pause ? Key.Left : input
}

/** A label would invite a press that does nothing. The signal has the menu draw it again. */
async function waitWithoutLabels(): Promise<Signal> {
  clearFooter()
  await show()
  await doChores()
  while (isIgnoringPresses()) await sleep(ignoreUntil - millis())
  return Signal.Due
}
