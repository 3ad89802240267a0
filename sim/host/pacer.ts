/** A longer gap is a stall or a sleep of the computer, which a game should not be charged for. */
const MAX_STEP_MS = 200

/** Measures out real time in whole milliseconds, for a virtual clock to run by. */
export class Pacer {
  private countedTo = performance.now()

  /** The time since the last call. */
  elapsed(): number {
    const ms = Math.floor(performance.now() - this.countedTo)
    this.countedTo += ms
    return Math.min(ms, MAX_STEP_MS)
  }
}
