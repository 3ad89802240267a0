import { Fiber, millis, suspend } from "@devicescript/core"
import { Key } from "../core/machine"
import { replaysFormatOne } from "../core/replay-format"
import { CLICK_TUNE } from "../generated/tunes"
import { doChores } from "./chores"
import { show, wakePanel } from "./screen"
import { playTuneAfter, stopMusic } from "./sound"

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
  /** The player has looked away, or the battery is low: a game pauses, and a menu takes no notice. */
  Away,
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
/** A click takes a millisecond to send, so it waits until a menu has had time to draw. */
const CLICK_LAG_MS = 20
const MAX_PENDING = 16
/** The least time for which a screen that came unasked is deaf. */
const DEAF_MS = 500
/** Hands are at rest when they have pressed nothing for this long. */
const REST_MS = 550

let pending: Input[] = []
let waiter: Fiber
let awaitedNews: () => boolean
let lastKey: Input = Signal.Pause
let lastPressAt = millis()
let idleAt = lastPressAt + IDLE_MS
let darkAt = lastPressAt + DARK_MS
let repeatAt = Infinity
let deafUntil = 0
/** A bit for each Key that is down, and for each that has gone down since `takeHeld`. */
let down = 0
let tapped = 0
let isDark = false
let notice: () => Promise<void>

export let interruption: Interruption

/** When the panel last woke, or the handheld started. */
export let awakeSince = lastPressAt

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
  if (now < deafUntil) return letHandsRest(deafUntil - now)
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
export function putGameDown(): void {
  if (!isDark) enqueue(Signal.Away)
}

function enqueue(input: Input): void {
  if (pending.length < MAX_PENDING) pending.push(input)
  if (waiter) waiter.resume(null)
}

export function putOffSleep(): void {
  idleAt = millis() + IDLE_MS
  darkAt = millis() + DARK_MS
}

/** A bit for each Key that has been down since the last call, so that no short tap is missed. */
export function takeHeld(): number {
  const held = down | tapped
  tapped = 0
  return held
}

/**
 * For a screen that comes unasked, so that it does not take steering for a choice. Presses are
 * dropped for `ms`, and then for as long as they keep coming.
 */
export function letHandsRest(ms = DEAF_MS): void {
  deafUntil = Math.max(millis() + ms, replaysFormatOne ? 0 : lastPressAt + REST_MS)
  repeatAt = Infinity
  pending = []
}

/** Ends `letHandsRest`, and forgets the taps that were meant for the screen before. */
export function listenAgain(): void {
  deafUntil = tapped = 0
}

/** What has been pressed, and not yet acted on. */
export function unreadPresses(): Input[] {
  return pending
}

/** Whether Up or Down is being held. */
export function isScrolling(): boolean {
  return repeatAt < Infinity
}

export function isDown(key: Key): boolean {
  return (down & (1 << key)) !== 0
}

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
    if (pending[0] !== undefined) return takePress()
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

/** The benchmark watches this, to tell the frame that answers a press from one drawn before. */
function takePress(): Input {
  const press = pending[0]
  pending.insert(0, -1)
  return press
}

/** The next input as menus take it: Up and Down repeat, presses click, and Pause goes back. */
export async function nextMenuInput(): Promise<Input> {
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

/** Shows the screen for a while. A press ends that at once, stays to be read, and makes this true. */
export async function isPressedWithin(ms: number): Promise<boolean> {
  await show()
  if (!pending.length) {
    awaitedNews = undefined
    waiter = Fiber.self()
    await suspend(ms)
    waiter = null
  }
  return pending.length > 0
}

/** Shows the screen, and drops whatever is pressed for a while. */
export async function ignorePresses(ms: number): Promise<void> {
  await show()
  await suspend(ms)
  pending = []
}

export async function darkenUntilPress(hasNews?: () => boolean): Promise<Signal> {
  isDark = true
  stopMusic()
  await wakePanel(false)
  awaitedNews = hasNews
  waiter = Fiber.self()
  while (!pending.length && !hasNews?.()) await suspend()
  waiter = null
  isDark = false
  await wakePanel(true)
  await ignorePresses(PAIR_MS)
  listenAgain()
  repeatAt = Infinity
  awakeSince = millis()
  darkAt = awakeSince + DARK_MS
  return Signal.Woke
}
