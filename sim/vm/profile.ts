import { callsTo, type DebugInfo, sourceAt } from "../../lib/program"

export interface FunctionOps {
  name: string
  path: string
  line: number
  ops: number
}

/** Adds up the counts of `startProfile` by function, busiest first. Inlined code counts as its own function's. */
export function opsByFunction(counts: ArrayLike<number>, debug: DebugInfo): FunctionOps[] {
  const { functions } = debug
  const sum = (from: number, to: number): number => {
    let ops = 0
    for (let offset = from; offset < Math.min(to, counts.length); offset++) ops += counts[offset]
    return ops
  }
  const ops = functions.map(({ startpc, inlined }, index) => {
    if (inlined) return inlined.ranges.reduce((total, [from, to]) => total + sum(from, to), 0)
    const next = functions[index + 1]
    return sum(startpc, next && !next.inlined ? next.startpc : counts.length)
  })
  functions.forEach(({ inlined }, index) => {
    if (inlined) ops[callsTo(debug, { index, position: 0 }).at(-1)!.index] -= ops[index]
  })

  // A function may be inlined in several places.
  const bySource = new Map<string, FunctionOps>()
  functions.forEach(({ name, location }, index) => {
    const key = `${name} ${location}`
    const row = bySource.get(key) ?? {
      name,
      path: "",
      line: 0,
      ...(location && sourceAt(debug, location[0])),
      ops: 0,
    }
    row.ops += ops[index]
    bySource.set(key, row)
  })
  return [...bySource.values()].sort((a, b) => b.ops - a.ops)
}

/** What Pocket Brick itself is made of, as opposed to a game. */
const PLATFORM = /^$|^src\/(?!games\/)|node_modules\//

/** Names the busiest function, and the busiest of a game's if that is another. */
export function culpritOf(counts: ArrayLike<number>, debug: DebugInfo): string {
  const busiest = opsByFunction(counts, debug)
  const own = busiest.find(({ path, ops }) => ops > 0 && !PLATFORM.test(path))
  const [first, second] = [...new Set([busiest[0], own ?? busiest[0]])].map(
    ({ name, path, line }) => `${name} (${path}:${line})`,
  )
  return second ? `${first}, and of the game's own code in ${second}` : first
}
