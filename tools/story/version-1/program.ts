// Version 1 of Pocket Brick named a story's saves by a hash of its table, and saved addresses in it.
// This folder works out that table again, byte for byte, so nothing in it may change what it gives.
import type { Container, InkObject } from "../inkjs"

export enum OldOp {
  Load,
  Store,
  Return,
  Words,
  JumpIf,
  Offer,
  Jump,
  Push,
  Fallback,
  Picture,
  Tune,
  LineBreak,
  StartChoice,
  Space,
  Duplicate,
  Tag,
  Glue,
  PrintNumber,
  PrintName,
  Done,
  RunOut,
  End,
  Equal,
  And,
  Less,
  Greater,
  Add,
  Subtract,
  Min,
  Max,
  Or,
  Roll,
  Multiply,
  Divide,
  Remainder,
  SmallNumber = 64,
}

/** A value, or the cell that keeps it. The fields are those of listing.ts. */
export interface OldValue {
  kinds: number
  max: number
  literal?: number
  sources: OldValue[]
  enough: number
  frame?: OldFrame
  counts?: Container
  /** The length of the cycle that it counts for. */
  cycle?: number
}

/** The main flow, a tunnel or a function. Each had its own copy of the ink that it could reach. */
export interface OldFrame {
  id: number
  kind: "story" | "tunnel" | "function"
  entry: { at: number }
  returnAddress: OldValue
  result: OldValue
}

export type OldAction =
  | { is: "plain"; op: OldOp }
  | { is: "number"; value: number }
  | { is: "words"; bytes: Uint8Array }
  | { is: "media"; op: OldOp; bytes: Uint8Array }
  | { is: "print" | "load" | "store" | "count" | "return"; cell: OldValue }
  | { is: "go"; op: OldOp; target: { at: number }; origin?: InkObject }
  | { is: "call"; callee: OldFrame; origin: InkObject }
  | { is: "drop" | "enter" }

export interface OldProgram {
  instructions: (OldAction & { frame: OldFrame })[]
  /** A global by its name, and a temporary by its frame's id, a space and its name. */
  cells: Map<string, OldValue>
}

/** Version 1 would not have built this story, so it has no saves of that version. */
export class NeverBuilt extends Error {}

export function oldValue(kinds: number, max: number): OldValue {
  return { kinds, max, sources: [], enough: 0 }
}
