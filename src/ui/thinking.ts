import { Fiber } from "@devicescript/core"

// A computer player's search runs in a fiber of its own, beside the game's ticks.

let thinker: Fiber
let answer: unknown
let failure: unknown

/** Starts `work` unless it is running. Returns undefined until it is done, and then its result, once. */
export function think<T>(work: () => Promise<T>): T | undefined {
  if (failure) throw failure
  const found = answer as T
  if (found !== undefined) stopThinking()
  else if (!thinker) thinker = runThinker.start(work)
  return found
}

export function stopThinking(): void {
  thinker?.terminate()
  thinker = answer = failure = undefined
}

async function runThinker(work: () => Promise<unknown>): Promise<void> {
  try {
    answer = await work()
  } catch (error) {
    // Uncaught, it would restart the handheld. The game's next tick throws it instead.
    failure = error
  }
  thinker = undefined
}
