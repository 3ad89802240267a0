// A program as the passes see it: functions that are lists of statements, each a tree.
import type { FunctionSymbol, VariableSymbol } from "../devs-types"
import { Op } from "./ops"

/** A piece of source. Positions and lines count through all of the sources, one after another. */
export interface Place {
  position: number
  length: number
  line: number
  /** The inlined call that this code came with. */
  call?: InlinedCall
}

/** Where a debugger stops for a line. A pass may move a stop to a later statement, but never drop it. */
export interface Stop {
  place: Place
  /** A breakpoint uses only the first of a line's stops. */
  isFirstOnLine: boolean
  /** The function's first. */
  isEntry: boolean
}

export interface InlinedCall {
  callee: Func
  at: Place
  /** Each parameter and local, with the load or constant that now gives its value. */
  variables: { symbol: VariableSymbol; value: Node }[]
}

export interface Variable {
  /** A temporary is the compiler's own. No debugger shows it, so the passes may do as they like. */
  kind: "result" | "temporary" | "local" | "global"
  symbol?: VariableSymbol
  /** One of DeviceScript's libraries declares it, so no debugger lists it among the globals. */
  isLibrary?: boolean
  /** An inner function uses it. */
  isCaptured?: boolean
  /** Once it has a value, it keeps it for as long as it can be read. */
  isConstant?: boolean
  /** It is declared as `let x`, with no value. */
  startsUndefined?: boolean
  /** It is declared as `let x = …` or `const x = …`, and so cannot be read before that. */
  startsSet?: boolean
  /** It is declared by a `for…of`. */
  isLoopItem?: boolean
  /** Its type holds nothing that lives on the heap. This asks the type checker, which takes time. */
  isPlain?: () => boolean
  /** The inlined call that it belongs to. */
  call?: InlinedCall
  /** It is emptied when its inlined call ends. */
  isCleared?: boolean
  /** Its index in the frame, or among the globals. */
  slot: number
}

/** The slot of a variable that no code uses. */
export const NO_SLOT = -1

/** The VM's one register, in which a call or an allocation leaves its result. */
export const RESULT: Variable = { kind: "result", slot: 0 }

export interface Node {
  op: Op
  operands: Node[]
  /** The number that follows the opcode, unless `variable`, `func` or `target` decides it. */
  number: number
  variable?: Variable
  func?: Func
  place: Place
}

export interface Statement extends Node {
  target?: Statement
  stops: Stop[]
  /** A call that changes nothing and never waits. */
  isPure?: boolean
  /** It empties a variable at the end of an inlined call. */
  isClear?: boolean
  /** These two are as of the last `tidy`. */
  index: number
  jumpsIn: number
}

export interface Func {
  /** Its index in the image. */
  index: number
  body: Statement[]
  /** With `this` first, if it has one. */
  parameters: Variable[]
  locals: Variable[]
  /** How many slots its frame has, once the passes are done. */
  slots: number
  /** Only a real call sets up `this` and `...rest`. */
  takesThis: boolean
  hasRest: boolean
  isConstructor: boolean
  /** Its variables and lines are kept for a debugger. */
  isDebuggable: boolean
  /** It is one of DeviceScript's own. */
  isLibrary: boolean
  isAsync: boolean
  hasTry: boolean
  /** An inner function can keep its frame alive. */
  makesClosures: boolean
  /** The string that the VM has as its name. */
  name: Node
  symbol: Pick<FunctionSymbol, "name" | "location" | "constVars">
}

export function node(op: Op, place: Place, operands: Node[] = [], number = 0): Node {
  return { op, operands, number, variable: undefined, func: undefined, place }
}

export function statement(from: Node, target?: Statement): Statement {
  const { op, operands, number, variable, func, place } = from
  return { op, operands, number, variable, func, place, target, stops: [], index: 0, jumpsIn: 0 }
}

/** Changes what a statement does. Its stops stay, and so do the jumps to it. */
export function rewrite(old: Statement, to: Node, target?: Statement): void {
  old.op = to.op
  old.operands = to.operands
  old.variable = to.variable
  old.place = to.place
  old.target = target
}

export function remove(old: Statement): void {
  rewrite(old, node(Op.Removed, old.place))
}

const LOADS = {
  result: Op.LoadResult,
  temporary: Op.LoadLocal,
  local: Op.LoadLocal,
  global: Op.LoadGlobal,
}
const STORES = {
  result: Op.StoreResult,
  temporary: Op.StoreLocal,
  local: Op.StoreLocal,
  global: Op.StoreGlobal,
}

export function load(variable: Variable, place: Place): Node {
  return { ...node(LOADS[variable.kind], place), variable }
}

export function store(variable: Variable, value: Node, place: Place): Node {
  return { ...node(STORES[variable.kind], place, [value]), variable }
}

export function copyOf(original: Node): Node {
  return { ...original, operands: original.operands.map(copyOf) }
}

/** Visits a node and all that is under it. */
export function walk(root: Node, visit: (node: Node) => void): void {
  visit(root)
  for (const operand of root.operands) walk(operand, visit)
}

export function contains(root: Node, test: (node: Node) => boolean): boolean {
  if (test(root)) return true
  for (const operand of root.operands) if (contains(operand, test)) return true
  return false
}

/** How often the operands of a node read a variable. */
export function readsOf(root: Node, variable: Variable): number {
  let count = 0
  for (const operand of root.operands) {
    count += Number(operand.variable === variable) + readsOf(operand, variable)
  }
  return count
}

/** The operands of a node, with a copy of `value` for each read of a variable. */
export function substituted(root: Node, variable: Variable, value: Node): Node[] {
  return root.operands.map((operand) => {
    if (operand.variable === variable) return copyOf(value)
    if (!operand.operands.length) return operand
    return { ...operand, operands: substituted(operand, variable, value) }
  })
}

/** How much of the VM's stack it takes to work out some operands. */
export function stackDepth(operands: Node[]): number {
  return operands.reduce(
    (most, each, below) => Math.max(most, below + stackDepth(each.operands)),
    1,
  )
}
