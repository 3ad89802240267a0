import { Fiber, suspend } from "@devicescript/core"
import { Input } from "./signals"

// The presses that have not been acted on, and the one fiber that waits for them.

const MAX_PENDING = 16

export let pending: Input[] = []
let waiter: Fiber
let awaitedNews: () => boolean

export function enqueue(input: Input): void {
  const count = pending.length
  if (count < MAX_PENDING) pending[count] = input
  if (waiter) waiter.resume(null)
}

/** The benchmark watches this, to tell the frame that answers a press from one drawn before. */
export function takePress(): Input {
  const press = pending[0]
  pending.insert(0, -1)
  return press
}

export function dropPresses(): void {
  pending = []
}

/** Sleeps for `ms`, or for ever if it is undefined. A press ends that, and so does `hasNews`. */
export async function sleepUntilInput(ms: number, hasNews?: () => boolean): Promise<void> {
  awaitedNews = hasNews
  waiter = Fiber.self()
  await suspend(ms)
  waiter = null
}

/** Ends a wait whose news has come. Call it after whatever may have been news. */
export function checkForNews(): void {
  if (!waiter) return
  if (awaitedNews?.()) waiter.resume(null)
}
