import { type Frame, isSamePicture } from "../host/frame"
import type { Handheld } from "../host/handheld"

/** A picture, and how long it stayed on the screen. */
export interface Shot {
  frame: Frame
  ms: number
}

/** In a film of limited length, no picture stays longer, so that a wait cannot crowd out the play. */
const STILL_MS = 3000
/** Such a film also opens and closes briskly. */
export const GLANCE_MS = 1000

/** What a handheld has shown: all of it, or as much of the end as fits in `limitMs`. */
export class Film {
  private readonly finished: Shot[] = []
  private finishedMs = 0
  private showing?: { frame: Frame; since: number }

  constructor(
    private readonly handheld: Handheld,
    private readonly limitMs = Infinity,
  ) {
    handheld.on("frame", (frame) => this.add(frame))
  }

  shots(): Shot[] {
    if (!this.showing) return []
    const { frame, since } = this.showing
    if (this.limitMs === Infinity) {
      return [...this.finished, { frame, ms: this.handheld.clock.now - since }]
    }
    const [first, ...rest] = [...this.finished, { frame, ms: GLANCE_MS }]
    return [{ ...first, ms: Math.min(first.ms, GLANCE_MS) }, ...rest]
  }

  private add(frame: Frame): void {
    const { now } = this.handheld.clock
    const last = this.showing
    if (last && isSamePicture(last.frame, frame)) return
    this.showing = { frame, since: now }
    if (!last) return
    const ms = Math.min(now - last.since, this.limitMs === Infinity ? Infinity : STILL_MS)
    this.finished.push({ frame: last.frame, ms })
    this.finishedMs += ms
    while (this.finishedMs + GLANCE_MS > this.limitMs) this.finishedMs -= this.finished.shift()!.ms
  }
}
