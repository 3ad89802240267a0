// What an instruction reads, changes and gives, as far as its opcode tells.
import { contains, type Func, type Node, RESULT, type Statement, type Variable } from "./code"
import { Op } from "./ops"

const LOOKUPS = new Set([
  Op.Index,
  Op.BuiltinField,
  Op.AsciiField,
  Op.Utf8Field,
  Op.LoadBuffer,
  Op.InstanceOf,
  Op.Constructor,
  Op.Bind,
])
const BOOLEANS = new Set([
  Op.True,
  Op.False,
  Op.Not,
  Op.ToBoolean,
  Op.IsUndefined,
  Op.IsNullish,
  Op.IsNaN,
  Op.Equal,
  Op.NotEqual,
  Op.Less,
  Op.LessOrEqual,
  Op.LooselyEqual,
  Op.LooselyNotEqual,
  Op.InstanceOf,
])
const INTEGERS = new Set([
  Op.Integer,
  Op.BitNot,
  Op.BitAnd,
  Op.BitOr,
  Op.BitXor,
  Op.ShiftLeft,
  Op.ShiftRight,
  Op.ToInteger,
])
const NUMBERS = new Set([
  ...INTEGERS,
  Op.Float,
  Op.Subtract,
  Op.Multiply,
  Op.Divide,
  Op.Negate,
  Op.Plus,
  Op.ShiftRightUnsigned,
])
const RESULT_WRITERS = new Set([
  Op.NewObject,
  Op.NewArray,
  Op.NewBuffer,
  Op.Delete,
  Op.Catch,
  Op.Finally,
  Op.JumpIfResultNullish,
])
const MEMORY_WRITERS = new Set([Op.StoreIndex, Op.StoreBuffer, Op.Delete, Op.Debugger])

export const isBoolean = ({ op }: Node): boolean => BOOLEANS.has(op)
export const isInteger = ({ op }: Node): boolean => INTEGERS.has(op)
export const isNumber = ({ op }: Node): boolean => NUMBERS.has(op)

export function isCall({ op }: Node): boolean {
  return (op >= Op.Call0 && op <= Op.Call8) || op === Op.CallWithArray
}

/** The function that a call names, with its arguments one by one. */
export function calleeOf(statement: Node): Func | undefined {
  if (!isCall(statement) || statement.op === Op.CallWithArray) return undefined
  const [callee] = statement.operands
  return callee.op === Op.Function ? callee.func : undefined
}

export function changesMemory(statement: Statement): boolean {
  return isCall(statement) ? !statement.isPure : MEMORY_WRITERS.has(statement.op)
}

/** No debugger shows it. */
export function isScratch({ kind }: Variable): boolean {
  return kind === "temporary" || kind === "result"
}

/** A store whose only operand is the value. */
export function isStore({ op }: Node): boolean {
  return op === Op.StoreLocal || op === Op.StoreGlobal || op === Op.StoreResult
}

/** The same value wherever it stands. */
export function isConstant({ op, operands, variable }: Node): boolean {
  return !operands.length && !variable && op !== Op.Closure
}

export function canThrow(value: Node): boolean {
  return contains(value, ({ op }) => LOOKUPS.has(op))
}

/** Whether other functions, and so other fibers, can see a variable. */
export function isShared({ kind, isCaptured }: Variable): boolean {
  return kind === "global" || !!isCaptured
}

/** The variable that a statement gives a value. */
export function written(statement: Statement): Variable | undefined {
  return isCall(statement) || RESULT_WRITERS.has(statement.op) ? RESULT : statement.variable
}

/** Whether a value is the same, and throws to the same effect, if it is worked out after a statement. */
export function canMovePast(value: Node, statement: Statement, { hasTry }: Func): boolean {
  const target = written(statement)
  if (target && contains(value, ({ variable }) => variable === target)) return false
  if (changesMemory(statement)) return !contains(value, readsMemory)
  const isSeenAfterThrow = target && (isShared(target) || (hasTry && target.kind === "local"))
  return !(isSeenAfterThrow && canThrow(value))
}

function readsMemory({ op, operands, variable }: Node): boolean {
  if (variable) return isShared(variable) && !variable.isConstant
  // Adding a buffer to a string spells out what the buffer holds.
  return LOOKUPS.has(op) || (op === Op.Add && !operands.some(isNumber))
}
