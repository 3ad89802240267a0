import { Random } from "../../src/core/random"
import { Clock } from "./clock"
import type { Handheld } from "./handheld"
import { packetsOf } from "../../lib/jacdac"

/** How badly a cable behaves. The shares run from 0 to 1. */
export interface CableFaults {
  loss?: number
  duplicates?: number
  /** Every packet takes this long, and up to `maxDelayMs` more. */
  delayMs?: number
  maxDelayMs?: number
  seed?: number
}

const ODDS = 1_000_000
const ANNOUNCE = 0

/** The wire between two handhelds that share a clock. */
export class Cable {
  plugged = true
  private readonly random: Random
  /** Which handheld announced each Jacdac device. */
  private readonly owners = new Map<string, Handheld>()

  constructor(
    first: Handheld,
    second: Handheld,
    public faults: CableFaults = {},
  ) {
    this.random = new Random(faults.seed ?? 1)
    first.on("jacdac", (frame) => this.carry(frame, first, second))
    second.on("jacdac", (frame) => this.carry(frame, second, first))
  }

  private carry(frame: Uint8Array, from: Handheld, to: Handheld): void {
    // The firmware keeps a handheld's talk with itself off the wire, announcements excepted.
    const [{ device, isCommand, command }] = packetsOf(frame)
    if (!isCommand && command === ANNOUNCE) this.owners.set(device, from)
    else if (!isCommand || this.owners.get(device) !== to) return

    const { loss = 0, duplicates = 0, delayMs = 0, maxDelayMs = 0 } = this.faults
    if (!this.plugged || this.happens(loss)) return
    for (let copies = this.happens(duplicates) ? 2 : 1; copies > 0; copies--) {
      to.clock.after(Math.max(1, delayMs) + this.random.below(maxDelayMs + 1), () =>
        to.vm.receive(frame),
      )
    }
  }

  private happens(share: number): boolean {
    return this.random.below(ODDS) < share * ODDS
  }
}

/** The options that each of two linked handhelds needs. */
export interface Place {
  clock: Clock
  number: number
}

export interface LinkedPair<H> {
  handhelds: [H, H]
  cable: Cable
}

/** Two handhelds on one cable: `linkedPair((place) => new Handheld({ vm, program, ...place }))`. */
export function linkedPair<H extends Handheld>(
  make: (place: Place) => H,
  faults?: CableFaults,
): LinkedPair<H> {
  const clock = new Clock()
  const handhelds: [H, H] = [make({ clock, number: 1 }), make({ clock, number: 2 })]
  return { handhelds, cable: new Cable(...handhelds, faults) }
}
