import { Random } from "../../src/core/random"
import { firstPosition } from "../../src/games/story/value-rules"
import type { Route, Tester } from "./tester"

export interface Readings {
  count: number
  /** How many were given up, at MAX_READING choices. */
  unfinished: number
}

export const MAX_READING = 500
/** In the VM's ops, so that long turns make for fewer readings. */
const WORK_A_READING = 1_000_000

/** Reads a story from seeds 1 to `wanted`. Half of the choices are the least tried, and half any. */
export function readAtRandom(tester: Tester, wanted: number): Readings {
  const tries = tester.compiled.listing.places.map(() => 0)
  const workLimit = tester.work + wanted * WORK_A_READING
  const readings = { count: 0, unfinished: 0 }
  while (readings.count < wanted && tester.work < workLimit) {
    const seed = (readings.count += 1)
    const chooser = new Random(~seed)
    const path: number[] = []
    let turn = undefined
    let position = firstPosition(tester.story.table, seed)
    const route = (): Route => ({ path: [...path], usesDice: false, seed })
    while ((turn = tester.play(position, route)).places.length && path.length < MAX_READING) {
      const counts = turn.places.map((place) => tries[place])
      const leastTried = counts.indexOf(Math.min(...counts))
      const choice = chooser.below(2) ? leastTried : chooser.below(counts.length)
      tries[turn.places[choice]] += 1
      path.push(choice + 1)
      position = turn.choose(choice)
      tester.weigh(tester.pack(position), turn.places[choice], route)
    }
    if (turn.places.length) readings.unfinished += 1
  }
  return readings
}
