// Math.random for games. It follows from the game's seed, so that a replay gets the same numbers.

/** A variable would take heap in every program. */
type WithState = Math & { state?: number }

export function mathRandom(): number {
  const math: WithState = Math
  // mulberry32, as in core/random.ts, but for all 32 bits.
  let mixed = ((math.state ?? Math.random() * 0x7fffffff) + 0x6d2b79f5) | 0
  math.state = mixed
  mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1)
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
}

/** The seed is turned, so that a game's own Random gives other numbers. */
export function seedRandom(seed: number): number {
  ;(Math as WithState).state = ~seed
  return seed
}

/** A paused game has no seed, and its state stands in for one. */
export function seedRandomFrom(state: number[]): number[] {
  let hash = 0
  for (const number of state) hash = Math.imul(hash ^ number, 0x01000193) + 1
  seedRandom(hash)
  return state
}
