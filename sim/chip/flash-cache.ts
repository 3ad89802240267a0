const LINE_BITS = 3
const SETS = 1024
/** Eight bytes over quad SPI at half the core's speed: 12 clocks to ask, and 16 of data. */
const MISS_CYCLES = 56

/** The cache that the RP2040 runs code through: 16 KB, two ways. Dropping the older is assumed. */
export class FlashCache {
  /** Cycles lost to misses, until they are taken. */
  stall = 0
  private readonly newer = new Int32Array(SETS)
  private readonly older = new Int32Array(SETS)

  touch(address: number): void {
    const line = address >>> LINE_BITS
    const set = line & (SETS - 1)
    if (this.newer[set] === line) return
    if (this.older[set] !== line) this.stall += MISS_CYCLES
    this.older[set] = this.newer[set]
    this.newer[set] = line
  }

  flush(): void {
    this.newer.fill(0)
    this.older.fill(0)
  }
}
