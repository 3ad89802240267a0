import type { Frame } from "../host/frame"
import type { Handheld } from "../host/handheld"

/** A picture, and how long it stayed on the screen. */
export interface Shot {
  frame: Frame
  ms: number
}

/** What a handheld has shown: all of it, or only the last `limitMs`. */
export class Film {
  private readonly frames: { frame: Frame; at: number }[] = []

  constructor(
    private readonly handheld: Handheld,
    private readonly limitMs = Infinity,
  ) {
    handheld.on("frame", (frame) => {
      const at = handheld.clock.now
      this.frames.push({ frame, at })
      while (this.frames[1]?.at <= at - limitMs) this.frames.shift()
    })
  }

  shots(): Shot[] {
    const { now } = this.handheld.clock
    return this.frames.map(({ frame, at }, index) => ({
      frame,
      ms: Math.min(this.limitMs, (this.frames[index + 1]?.at ?? now) - at),
    }))
  }
}
