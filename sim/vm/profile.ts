import { type DebugInfo, sourceAt } from "../../lib/program"

export interface FunctionOps {
  name: string
  path: string
  line: number
  ops: number
}

/** Adds up the counts of `startProfile` by function, busiest first. */
export function opsByFunction(counts: ArrayLike<number>, debug: DebugInfo): FunctionOps[] {
  const starts = debug.functions.map(({ startpc }) => startpc).sort((a, b) => a - b)
  return debug.functions
    .map(({ name, startpc, location }) => {
      const end = starts.find((start) => start > startpc) ?? counts.length
      let ops = 0
      for (let offset = startpc; offset < end; offset++) ops += counts[offset]
      return { name, path: "", line: 0, ...(location && sourceAt(debug, location[0])), ops }
    })
    .sort((a, b) => b.ops - a.ops)
}
