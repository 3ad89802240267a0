import type { Handheld } from "../../sim/host/handheld"
import { BoardHandheld } from "../../sim/panels/board-handheld"
import { opsRun } from "../../sim/vm/meters"

/** A spell of work with no rest in it: a step, a frame or a page, with its sending. */
export interface Burst {
  ops: number
  busBytes: number
}

/** Work that goes on after a yield, as drivers' does, starts again sooner than this. */
const REST_MS = 3

/** Watches a handheld's ops from now on. */
export class Meter {
  longestSlice = 0
  private bursts: Burst[] = []

  constructor(handheld: Handheld) {
    const read = (): Burst =>
      handheld instanceof BoardHandheld
        ? { ops: handheld.ops, busBytes: handheld.busBytes }
        : { ops: opsRun(handheld.vm), busBytes: 0 }
    let last = read()
    let busyAt = -Infinity
    handheld.on("yielded", () => {
      const now = read()
      const ops = now.ops - last.ops
      if (!ops) return
      this.longestSlice = Math.max(this.longestSlice, ops)
      if (handheld.clock.now - busyAt >= REST_MS || !this.bursts.length) {
        this.bursts.push({ ops: 0, busBytes: 0 })
      }
      const burst = this.bursts[this.bursts.length - 1]
      burst.ops += ops
      burst.busBytes += now.busBytes - last.busBytes
      busyAt = handheld.clock.now
      last = now
    })
  }

  /** All the work done during `action`. */
  during(action: () => void): Burst[] {
    this.bursts = []
    action()
    return this.bursts
  }

  /** The work during `action` that reached the panel. */
  framesDuring(action: () => void): Burst[] {
    return this.during(action).filter((burst) => burst.busBytes)
  }
}
