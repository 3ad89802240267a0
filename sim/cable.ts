import { Random } from "../src/core/random"
import type { Handheld } from "./handheld"

/** How badly a cable behaves. The shares run from 0 to 1. */
export interface CableFaults {
  loss?: number
  duplicates?: number
  maxDelayMs?: number
  seed?: number
}

const ODDS = 1_000_000

/** The wire between two handhelds that share a clock. */
export class Cable {
  plugged = true
  private readonly random: Random

  constructor(
    first: Handheld,
    second: Handheld,
    public faults: CableFaults = {},
  ) {
    this.random = new Random(faults.seed ?? 1)
    first.on("jacdac", (frame) => this.carry(frame, second))
    second.on("jacdac", (frame) => this.carry(frame, first))
  }

  private carry(frame: Uint8Array, to: Handheld): void {
    const { loss = 0, duplicates = 0, maxDelayMs = 0 } = this.faults
    if (!this.plugged || this.happens(loss)) return
    for (let copies = this.happens(duplicates) ? 2 : 1; copies > 0; copies--) {
      to.clock.after(1 + this.random.below(maxDelayMs + 1), () => to.vm.receive(frame))
    }
  }

  private happens(share: number): boolean {
    return this.random.below(ODDS) < share * ODDS
  }
}
