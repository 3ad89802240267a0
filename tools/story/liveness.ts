import { type Cell, keepsOrigins, type Listing } from "./listing"

/** For each instruction, those of `cells` that may be read before they are next written: a bit each. */
export function liveCells(
  { instructions }: Listing,
  cells: Cell[],
  successorsOf: (index: number) => number[],
): bigint[] {
  const bits = new Map(cells.map((cell, index) => [cell, 1n << BigInt(index)]))
  const after = instructions.map((_, at) => successorsOf(at))
  const before = instructions.map((): number[] => [])
  after.forEach((nexts, at) => nexts.forEach((next) => before[next].push(at)))

  // A variable that is passed by `ref` can be read under another name at any time.
  const shared = cells.filter(({ isShared }) => isShared)
  const live = instructions.map(({ scope }) =>
    shared
      .filter((cell) => cell.role !== "temp" || cell.scope === scope)
      .reduce((all, cell) => all | (bits.get(cell) ?? 0n), 0n),
  )
  const pending = new Set([...instructions.keys()].reverse())
  for (const at of pending) {
    pending.delete(at)
    const instruction = instructions[at]
    let now = after[at].reduce((all, next) => all | live[next], 0n)
    const bit = ("cell" in instruction && bits.get(instruction.cell)) || 0n
    if (instruction.is === "load") now |= bit
    else if (instruction.is === "store") {
      const reads = keepsOrigins(instruction) || (instruction.cell.isRef && !instruction.declares)
      now = reads ? now | bit : now & ~bit
    }
    now |= live[at]
    if (now !== live[at]) for (const other of before[at]) pending.add(other)
    live[at] = now
  }
  return live
}

export function cellsAmong(cells: Cell[], bits: bigint): Cell[] {
  const digits = bits.toString(2)
  return cells.filter((_, index) => digits[digits.length - 1 - index] === "1")
}
