import { millis, suspend } from "@devicescript/core"
import { show } from "../screen"
import { listenAgain, PAIR_MS, repeatAt, stopRepeating, takeRepeat } from "./buttons"
import { brighten, darkAt, darken, idleAt, markAwake, markIdle, putOffDark } from "./idle"
import { dropPresses, pending, sleepUntilInput, takePress } from "./queue"
import { Input, Signal } from "./signals"

/** Shows the screen, then waits for a press, a signal, the time `due`, or for `hasNews` to hold. */
export async function nextInput(
  due: number,
  repeats?: boolean,
  hasNews?: () => boolean,
): Promise<Input> {
  await show()
  while (true) {
    let until = due < idleAt ? due : idleAt
    if (repeats) until = Math.min(until, repeatAt)
    // An array's `length` is looked up by name, which would delay every tick.
    if (pending[0] !== undefined) until = 0
    if (hasNews) until = hasNews() ? 0 : until
    // There is always a wait, however short, so that a burst of presses cannot starve the firmware.
    await sleepUntilInput(Math.max(1, until - millis()), hasNews)

    if (pending[0] !== undefined) return takePress()
    const now = millis()
    if (hasNews) {
      if (hasNews()) {
        putOffDark()
        return Signal.News
      }
    }
    if (now >= due) return Signal.Due
    if (now >= darkAt) return await darkenUntilPress(hasNews)
    if (now >= idleAt) {
      markIdle()
      return Signal.Idle
    }
    if (repeats && now >= repeatAt) return takeRepeat()
  }
}

/** Shows the screen for a while. A press ends that at once, stays to be read, and makes this true. */
export async function isPressedWithin(ms: number): Promise<boolean> {
  await show()
  if (!pending.length) await sleepUntilInput(ms)
  return pending.length > 0
}

/** Shows the screen, and drops whatever is pressed for a while. */
export async function ignorePresses(ms: number): Promise<void> {
  await show()
  await suspend(ms)
  dropPresses()
}

export async function darkenUntilPress(hasNews?: () => boolean): Promise<Signal> {
  await darken()
  while (!pending.length && !hasNews?.()) await sleepUntilInput(undefined, hasNews)
  await brighten()
  await ignorePresses(PAIR_MS)
  listenAgain()
  stopRepeating()
  markAwake()
  return Signal.Woke
}
