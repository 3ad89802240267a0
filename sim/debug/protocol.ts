// What passes between the page, which has the VM, and `brick debug`, which has the sources.

/** The VM's own numbers for why it has stopped. */
export enum StopReason {
  Breakpoint = 1,
  UncaughtException = 2,
  CaughtException = 3,
  Pause = 4,
  Entry = 6,
  DebuggerStatement = 7,
  Step = 8,
}

/** The VM's own numbers for what a value is. */
export enum Tag {
  Number = 1,
  Special = 2,
  Fiber = 3,
  BuiltIn = 5,
  ImageBuffer = 32,
  LastImageString = 35,
  Role = 48,
  Array = 81,
  Object = 82,
  Buffer = 83,
  String = 84,
  Frame = 85,
  Packet = 86,
  BoundFunction = 87,
}

/** A value in the stopped VM. It means nothing once the program runs on. */
export interface Value {
  tag: Tag
  id: number
  /** Of an array or a buffer. */
  length?: number
  /** A number, as text because JSON has no NaN. */
  number?: string
  /** A function's index. The rest then describes what it is bound to. */
  fn?: number
}

export const GLOBALS: Value = { tag: Tag.Special, id: 100 }
export const EXCEPTION: Value = { tag: Tag.Special, id: 101 }

export interface Frame {
  self: Value
  pc: number
  /** The frames of the functions that it is nested in, from the inside out. */
  closures: Value[]
}

export type Shortcut = "continue" | "next" | "stepIn" | "stepOut" | "pause" | "restart" | "stop"

export type DebugEvent =
  | { event: "stopped"; reason: StopReason; fiber: number }
  /** A line from `console`, with the instruction that wrote it. */
  | { event: "printed"; text: string; isError: boolean; pc: number }
  /** The log's lines about an exception. */
  | { event: "failed"; log: string }
  /** The editor's keys do not reach it while the page has the focus. */
  | { event: "shortcut"; action: Shortcut }

/** Codes with which the server closes a page's socket. */
export const CLOSED = { forNewBuild: 4000, forOtherTab: 4001 }
