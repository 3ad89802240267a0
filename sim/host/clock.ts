/** Something that needs to run at times of its own choosing. */
export interface Sleeper {
  /** In the clock's milliseconds; Infinity while it has nothing to do. */
  wakeAt: number
  wake(): void
}

/** Virtual time. Nothing happens between calls to `run`, and the same calls give the same result. */
export class Clock {
  now = 0
  /** While a debugger has stopped it, no time passes and nothing wakes. */
  isStopped = false
  private sleepers: Sleeper[] = []

  add(sleeper: Sleeper): void {
    this.sleepers.push(sleeper)
  }

  remove(sleeper: Sleeper): void {
    this.sleepers = this.sleepers.filter((other) => other !== sleeper)
  }

  after(ms: number, action: () => void): void {
    const alarm: Sleeper = {
      wakeAt: this.now + ms,
      wake: () => {
        this.remove(alarm)
        action()
      },
    }
    this.add(alarm)
  }

  /** Runs for `ms`, or until `done` holds. Returns whether it did. */
  run(ms: number, done?: () => boolean): boolean {
    const end = this.now + ms
    while (!done?.()) {
      if (this.isStopped) return false
      let next: Sleeper | undefined
      for (const sleeper of this.sleepers) {
        if (sleeper.wakeAt <= end && sleeper.wakeAt < (next?.wakeAt ?? Infinity)) next = sleeper
      }
      this.now = next ? Math.max(this.now, next.wakeAt) : end
      if (!next) return false
      next.wake()
    }
    return true
  }
}
