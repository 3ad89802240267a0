// A story on its way from ink to a table: a list of instructions, and what is known of their values.
import type { Op } from "../../src/games/story/table-rules"
import type { Container, InkObject } from "./inkjs"

/** What a value can be, as bits. */
export enum Kind {
  Number = 1,
  Truth = 2,
  Void = 4,
  /** The player's name, in a story that only prints it. It is kept as 0. */
  Name = 8,
  Text = 16,
  Decimal = 32,
  List = 64,
  Target = 128,
}

/** The kinds that the interpreter's own operators take, and those that it leaves to features. */
export const PLAIN = Kind.Number | Kind.Truth
export const BOXED = Kind.Text | Kind.Decimal | Kind.List | Kind.Target

/** Something on the stack or in a variable, as far as the compiler can tell. */
export interface Value {
  kinds: number
  /** As a number it lies between 0 and this, or anywhere if this is Infinity. */
  max: number
  literal?: number
  /** The values that may be copied into it. */
  sources: Value[]
  /** The values that it is worked out from, and ink's name for how. */
  operands: Value[]
  operator?: string
  /** The story cannot tell this from any higher value, so a count may stop here. */
  enough: number
  /** The variable that it passes to a `ref` parameter. */
  refersTo?: Cell
  /** Whether it is a string that is put together as the story is read. */
  isComposed?: boolean
}

/** Where a value is kept. An "aid" is one that the compiler keeps for itself, such as a cycle's place. */
export interface Cell extends Value {
  role: "global" | "temp" | "count" | "aid"
  /** As the author wrote it, or "". */
  name: string
  /** The function whose temporary it is. */
  scope?: Container
  /** Whether it may be a `ref` parameter, and whether it is ever passed to one. */
  isRef?: boolean
  isShared?: boolean
}

/** The index of an instruction, once that is known. */
export interface Label {
  at: number
}

type Action =
  // The wording.
  | { is: "words"; bytes: Uint8Array }
  | { is: "layout"; op: Op }
  | { is: "media"; op: Op.Picture | Op.Tune; bytes: Uint8Array }
  | { is: "print"; value: Value }
  // Values.
  | { is: "number"; value: number }
  | { is: "truth"; value: boolean }
  | { is: "name"; value: Value }
  | { is: "op"; op: Op; operand?: number }
  | { is: "operate"; name: string; operands: Value[] }
  | { is: "load" | "count" | "ref"; cell: Cell }
  | { is: "store"; cell: Cell; value: Value; declares: boolean }
  // Flow. A place is an index in the listing's `places`.
  | { is: "jump" | "fork"; target: Label }
  | { is: "branch"; target: Label; condition: Value }
  | { is: "switch"; targets: Label[]; condition: Value }
  | { is: "offer"; place: number; condition: Value; text: Uint8Array | "draft" | "fallback" }
  | { is: "call"; place: number; target: Label; isTunnel: boolean }
  | { is: "return" | "leave" }
  | { is: "stop"; op: Op.Done | Op.RunOut | Op.End }
  // Marks: the start of the story or of a call, the entry to a passage, and what was left out.
  | { is: "frame" | "nothing" }
  | { is: "enter"; passage: Container }

export type { Action }

export type Instruction = Action & {
  /** The ink that it came from, and the function that it is in. */
  source: InkObject
  scope?: Container
  /** Whether it is of use only in a function that prints. */
  servesPrinting?: boolean
}

/** Where the story starts, a choice leads or a call returns, and the ink that says so. */
export interface Place {
  label: Label
  origin: InkObject
}

export interface Listing {
  instructions: Instruction[]
  places: Place[]
  cells: Cell[]
  /** Every value, cells included. */
  values: Value[]
  /** The visit count of each container, and the state of each sequence. */
  counters: Map<Container, Cell>
  /** The strings that the story spells out. */
  literals: Uint8Array[]
}

/** What may be carried out after an instruction: in this turn or, by a choice, in the next. */
export function successors({ instructions, places }: Listing, index: number): number[] {
  const instruction = instructions[index]
  switch (instruction.is) {
    case "stop":
    case "return":
      return []
    case "jump":
      return [instruction.target.at]
    case "switch":
      return instruction.targets.map(({ at }) => at)
    case "offer":
      return [index + 1, places[instruction.place].label.at]
    case "branch":
    case "fork":
    case "call":
      return [index + 1, instruction.target.at]
    default:
      return [index + 1]
  }
}

/** Like `successors`, but without going into a call or out of one. */
export function successorsInFrame(listing: Listing): (index: number) => number[] {
  const { instructions } = listing
  // Any tunnel may come back by way of any "->-> elsewhere".
  const onward = instructions.flatMap((one, index) => (one.is === "leave" ? [index + 1] : []))
  return (index) => {
    const instruction = instructions[index]
    if (instruction.is === "call") return [index + 1, ...(instruction.isTunnel ? onward : [])]
    return instruction.is === "leave" ? [] : successors(listing, index)
  }
}

/** Everything that `next` leads to from some starting points, and those too. */
export function reachable<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(starts)
  for (const item of found) for (const other of next(item)) found.add(other)
  return found
}

/** Whether a store has to look at the list that it replaces, in case the new one is empty. */
export function keepsOrigins({ cell, value, declares }: Instruction & { is: "store" }): boolean {
  return !declares && !!(cell.kinds & value.kinds & Kind.List) && value.literal === undefined
}
