import { Fiber, millis, suspend } from "@devicescript/core"
import { Key } from "../core/machine"
import { CLICK_TUNE } from "../generated/tunes"
import { show, wakePanel } from "./screen"
import { playTune } from "./sound"

/** What can end a wait besides a press. The values follow Key's. */
export enum Signal {
  /** The spare button, or two opposite buttons of which nothing has seen the first. */
  Pause = 4,
  /** The last press turns out to have been the first of the pause pair. */
  PausePair,
  /** The time that was waited for. */
  Due,
  /** A minute has passed without a press. */
  Idle,
  /** The panel was dark, and a press or news has woken it. */
  Woke,
  /** What the caller asked to hear of has happened. */
  News,
}

export type Input = Key | Signal

/** Something besides the player that can break into a menu. */
export interface Interruption {
  isDue: () => boolean
  /** Returns the input that the menu gets. After a signal, a menu draws itself again. */
  run: () => Promise<Input>
}

const PAIR_MS = 50
const REPEAT_DELAY_MS = 400
const REPEAT_MS = 110
const IDLE_MS = 60_000
const DARK_MS = 120_000
const MAX_PENDING = 16

let pending: Input[] = []
let waiter: Fiber
let awaitedNews: () => boolean
let lastKey: Input = Signal.Pause
let lastPressAt = millis()
let idleAt = lastPressAt + IDLE_MS
let darkAt = lastPressAt + DARK_MS
let repeatAt = Infinity

export let interruption: Interruption

/** When the panel last woke, or the handheld started. */
export let awakeSince = lastPressAt

export function buttonDown(key: Key | Signal.Pause): void {
  const now = millis()
  let input: Input = key
  if (key === (lastKey ^ 2) && now - lastPressAt <= PAIR_MS) {
    input = pending.pop() === undefined ? Signal.PausePair : Signal.Pause
  }
  lastKey = input > Key.Left ? Signal.Pause : key
  lastPressAt = now
  idleAt = now + IDLE_MS
  darkAt = now + DARK_MS
  repeatAt = lastKey === Key.Up || lastKey === Key.Down ? now + REPEAT_DELAY_MS : Infinity
  if (pending.length < MAX_PENDING) pending.push(input)
  if (waiter) waiter.resume(null)
}

export function buttonUp(key: Key | Signal.Pause): void {
  if (key === lastKey) repeatAt = Infinity
}

/** Whether Up or Down is being held. */
export function isScrolling(): boolean {
  return repeatAt < Infinity
}

export function interruptMenus(by: Interruption): void {
  interruption = by
}

/** Ends a wait whose news has come. Call it after whatever may have been news. */
export function checkForNews(): void {
  if (!waiter) return
  if (awaitedNews?.()) waiter.resume(null)
}

/** Shows the screen, then waits for a press, a signal, the time `due`, or for `hasNews` to hold. */
export async function nextInput(
  due: number,
  repeats?: boolean,
  hasNews?: () => boolean,
): Promise<Input> {
  await show()
  awaitedNews = hasNews
  while (true) {
    let until = due < idleAt ? due : idleAt
    if (repeats) until = Math.min(until, repeatAt)
    if (pending.length) until = 0
    if (hasNews) until = hasNews() ? 0 : until
    // There is always a wait, however short, so that a burst of presses cannot starve the firmware.
    waiter = Fiber.self()
    await suspend(Math.max(1, until - millis()))
    waiter = null

    // An array's `length` is looked up by name, which would delay every tick.
    if (pending[0] !== undefined) return pending.shift()
    const now = millis()
    if (hasNews) {
      if (hasNews()) {
        darkAt = now + DARK_MS
        return Signal.News
      }
    }
    if (now >= due) return Signal.Due
    if (now >= darkAt) return await darkenUntilPress(hasNews)
    if (now >= idleAt) {
      idleAt = darkAt
      return Signal.Idle
    }
    if (repeats && now >= repeatAt) {
      repeatAt = now + REPEAT_MS
      return lastKey
    }
  }
}

/** The next input as menus take it: Up and Down repeat, presses click, and Pause goes back. */
export async function nextMenuInput(): Promise<Input> {
  const input = await nextInput(Infinity, true, interruption?.isDue)
  if (input === Signal.News) return await interruption.run()
  if (input <= Key.Left) playTune(CLICK_TUNE)
  return input === Signal.Pause ? Key.Left : input
}

/** Shows the screen, and drops whatever is pressed for a while. */
export async function ignorePresses(ms: number): Promise<void> {
  await show()
  await suspend(ms)
  pending = []
}

export async function darkenUntilPress(hasNews?: () => boolean): Promise<Signal> {
  await wakePanel(false)
  awaitedNews = hasNews
  waiter = Fiber.self()
  while (!pending.length && !hasNews?.()) await suspend()
  waiter = null
  await wakePanel(true)
  await ignorePresses(PAIR_MS)
  repeatAt = Infinity
  awakeSince = millis()
  darkAt = awakeSince + DARK_MS
  return Signal.Woke
}
