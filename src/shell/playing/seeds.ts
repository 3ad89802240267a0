import { millis } from "@devicescript/core"

let fixedSeed: number

/** Makes the coming seeds `first`, `first + 1` and so on. */
export function fixSeeds(first: number): void {
  fixedSeed = first
}

/** The simulator's Math.random is the same on every boot, so the moment of the press is mixed in. */
export function newSeed(): number {
  if (fixedSeed === undefined) return (Math.random() * 0x7fffffff) ^ millis()
  fixedSeed += 1
  return (fixedSeed - 1) | 0
}
