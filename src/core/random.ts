/** The mulberry32 generator: one seed gives the same numbers on the desktop and on any chip. */
export class Random {
  /** `state` is any 32-bit integer. Save it to carry on where the numbers left off. */
  constructor(public state: number) {}

  /** A whole number from 0 to `limit - 1`. */
  below(limit: number): number {
    let mixed = (this.state + 0x6d2b79f5) | 0
    this.state = mixed
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 1) % limit
  }
}
