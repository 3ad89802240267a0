import type { Op } from "../../src/games/story/rules"
import type { Container } from "./inkjs"

/** What a value can be, as bits. The device holds integers only, so the compiler has to know. */
export enum Kind {
  Number = 1,
  Truth = 2,
  Nothing = 4,
  Name = 8,
}

/** Something on the stack or in a variable, as far as the compiler can tell. */
export interface Value {
  kinds: number
  /** It lies between 0 and this, or anywhere if this is Infinity. */
  max: number
  literal?: number
  /** The values that may be copied into it. */
  sources: Value[]
  /** The values that it is worked out from. */
  operands: Value[]
  /** The story cannot tell this from any higher value, so a count may stop here. */
  enough: number
}

/** A variable, a visit count or the address that a tunnel or function returns to. */
export interface Cell extends Value {
  name: string
  /** Whose temporary it is. */
  frame?: Frame
  isCount?: boolean
  /** The length of the cycle that it counts for. */
  cycle?: number
}

/** The index of an instruction, once that is known. */
export interface Label {
  at: number
}

/** The main flow, a tunnel or a function. Each gets its own copy of the ink that it can reach. */
export interface Frame {
  id: number
  kind: "story" | "tunnel" | "function"
  entry: Label
  returnAddress: Cell
  result: Value
}

type Action =
  | { is: "plain"; op: Op; operands?: Value[] }
  | { is: "number"; value: number }
  | { is: "words"; bytes: Uint8Array }
  | { is: "media"; op: Op.Picture | Op.Tune; bytes: Uint8Array }
  | { is: "print"; value: Value }
  | { is: "load" | "store" | "count"; cell: Cell }
  | { is: "jump"; target: Label }
  | { is: "branch" | "offer" | "fallback"; target: Label; condition: Value }
  | { is: "call"; callee: Frame }
  | { is: "drop" }
  | { is: "return" }
  | { is: "stop"; op: Op.Done | Op.RunOut | Op.End }
  | { is: "enter"; passage: Container }

/** A step between ink and the table, with the file and line and the knot that it came from. */
export type Instruction = Action & { frame: Frame; place: string; knot: string }
export type { Action }

export interface Listing {
  instructions: Instruction[]
  cells: Cell[]
  frames: Frame[]
}

export function newValue(kinds: number, max: number, operands: Value[] = []): Value {
  return { kinds, max, sources: [], operands, enough: 0 }
}

/** What may be carried out after an instruction, in this turn or, by a choice, in the next. */
export function successors({ instructions }: Listing, index: number): number[] {
  const instruction = instructions[index]
  if (instruction.is === "stop" || instruction.is === "return") return []
  if (instruction.is === "jump") return [instruction.target.at]
  if (instruction.is === "call") return [index + 1, instruction.callee.entry.at]
  return "target" in instruction ? [index + 1, instruction.target.at] : [index + 1]
}

/** Everything that `next` leads to from some starting points, and those too. */
export function reachable<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(starts)
  for (const item of found) for (const other of next(item)) found.add(other)
  return found
}

export function kindsOf(value: Value): number {
  return [...origins(value)].reduce((kinds, origin) => kinds | origin.kinds, 0)
}

export function maxOf(value: Value): number {
  return [...origins(value)].reduce((max, origin) => Math.max(max, origin.max), 0)
}

function origins(value: Value): Set<Value> {
  return reachable([value], ({ sources }) => sources)
}

/** The cells that are stored between an instruction and the first fork after it. */
function storedFirst(listing: Listing, from: number): Cell[] {
  const straightOn = (at: number): number[] => {
    const next = successors(listing, at)
    return next.length === 1 ? next : []
  }
  return [...reachable([from], straightOn)]
    .map((at) => listing.instructions[at])
    .flatMap((instruction) => (instruction.is === "store" ? [instruction.cell] : []))
}

/** For each instruction, the cells that may be read before they are next written, a bit for each. */
export function liveCells(listing: Listing): bigint[] {
  const { instructions, cells } = listing
  const bits = new Map(cells.map((cell, index) => [cell, 1n << BigInt(index)]))
  const bit = (cell: Cell): bigint => bits.get(cell) ?? 0n
  const before = instructions.map((): number[] => [])
  instructions.forEach((_, at) => successors(listing, at).forEach((next) => before[next].push(at)))

  const live = instructions.map(() => 0n)
  const pending = [...instructions.keys()]
  for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
    const instruction = instructions[at]
    let cellsLive = successors(listing, at).reduce((all, next) => all | live[next], 0n)
    if (instruction.is === "load") cellsLive |= bit(instruction.cell)
    if (instruction.is === "return") cellsLive |= bit(instruction.frame.returnAddress)
    if (instruction.is === "store") cellsLive &= ~bit(instruction.cell)
    if (instruction.is === "call") {
      const { entry, returnAddress } = instruction.callee
      for (const cell of storedFirst(listing, entry.at)) cellsLive &= ~bit(cell)
      cellsLive = (cellsLive | live[entry.at]) & ~bit(returnAddress)
    }
    if (cellsLive !== live[at]) pending.push(...before[at])
    live[at] = cellsLive
  }
  return live
}
