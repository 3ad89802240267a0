// The pass "expressions": works out what is constant, and picks the shorter of two instructions.
import {
  type Func,
  type Node,
  node,
  type Place,
  remove,
  RESULT,
  rewrite,
  type Statement,
  store,
} from "./code"
import { isBoolean, isInteger } from "./effects"
import { Builtin, Op } from "./ops"

const OPPOSITES: Partial<Record<Op, Op>> = {
  [Op.Equal]: Op.NotEqual,
  [Op.NotEqual]: Op.Equal,
  [Op.LooselyEqual]: Op.LooselyNotEqual,
  [Op.LooselyNotEqual]: Op.LooselyEqual,
}

const ON_INTEGERS: Partial<Record<Op, (a: number, b: number) => number | boolean>> = {
  [Op.Add]: (a, b) => a + b,
  [Op.Subtract]: (a, b) => a - b,
  [Op.Multiply]: (a, b) => a * b,
  [Op.Divide]: (a, b) => a / b,
  [Op.BitAnd]: (a, b) => a & b,
  [Op.BitOr]: (a, b) => a | b,
  [Op.BitXor]: (a, b) => a ^ b,
  [Op.ShiftLeft]: (a, b) => a << b,
  [Op.ShiftRight]: (a, b) => a >> b,
  [Op.Equal]: (a, b) => a === b,
  [Op.NotEqual]: (a, b) => a !== b,
  [Op.Less]: (a, b) => a < b,
  [Op.LessOrEqual]: (a, b) => a <= b,
}

export function simplifyExpressions(func: Func): boolean {
  let hasChanged = false
  for (const statement of func.body) {
    simplifyOperands(statement)
    if (useInstruction(statement)) hasChanged = true
    if (statement.op !== Op.JumpIfFalse) continue
    statement.operands[0] = asCondition(statement.operands[0])
    const truth = truthOf(statement.operands[0])
    if (truth === undefined) continue
    if (truth) remove(statement)
    else rewrite(statement, node(Op.Jump, statement.place), statement.target)
    hasChanged = true
  }
  return hasChanged
}

/** `Math.abs` has an instruction, which the compiler does not use. */
function useInstruction(call: Statement): boolean {
  const {
    op,
    isPure,
    operands: [callee, value],
    place,
  } = call
  if (op !== Op.Call0 + 1 || !isPure || callee.op !== Op.MathField || callee.number !== Builtin.Abs)
    return false
  rewrite(call, store(RESULT, node(Op.Abs, place, [value]), place))
  return true
}

export function boolean(truth: boolean, place: Place): Node {
  return node(truth ? Op.True : Op.False, place)
}

/** Undefined unless the value is a constant whose truth is plain to see. */
export function truthOf({ op, number }: Node): boolean | undefined {
  if (op === Op.Integer) return number !== 0
  if (op === Op.True) return true
  return op === Op.False || op === Op.Undefined || op === Op.Null ? false : undefined
}

/** The opposite of a condition, if that takes no more instructions. `<` has none, because of NaN. */
export function opposite(condition: Node): Node | undefined {
  if (condition.op === Op.Not) return condition.operands[0]
  const op = OPPOSITES[condition.op]
  return op ? { ...condition, op } : undefined
}

export function simplified(value: Node): Node {
  simplifyOperands(value)
  return shorter(value) ?? value
}

function simplifyOperands({ operands }: Node): void {
  for (let index = 0; index < operands.length; index++) {
    if (operands[index].operands.length) operands[index] = simplified(operands[index])
  }
}

/** A value of which only the truth matters. A fraction is false to the VM, so `!== 0` needs an integer. */
function asCondition(value: Node): Node {
  const [left, right] = value.operands
  if (value.op === Op.ToBoolean) return asCondition(left)
  if (value.op === Op.Not && left.op === Op.Not) return asCondition(left.operands[0])
  return value.op === Op.NotEqual && isInteger(left) && isZero(right) ? left : value
}

function isZero({ op, number }: Node): boolean {
  return op === Op.Integer && number === 0
}

function shorter({ op, operands: [left, right], place }: Node): Node | undefined {
  if (right?.op === Op.Integer && left.op === Op.Integer) {
    const result = ON_INTEGERS[op]?.(left.number, right.number)
    if (typeof result === "boolean") return boolean(result, place)
    if (result !== undefined && result === (result | 0))
      return node(Op.Integer, place, [], result | 0)
  }
  const truth = left && truthOf(left)
  switch (op) {
    case Op.Not:
      if (truth !== undefined) return boolean(!truth, place)
      if (left.op === Op.Not) return simplified(node(Op.ToBoolean, place, left.operands))
      return opposite(left) ?? node(Op.Not, place, [asCondition(left)])
    case Op.ToBoolean:
      return isBoolean(left) ? left : truth === undefined ? undefined : boolean(truth, place)
    case Op.IsUndefined:
      return truth === undefined ? undefined : boolean(left.op === Op.Undefined, place)
    case Op.IsNullish:
      return truth === undefined
        ? undefined
        : boolean(left.op === Op.Undefined || left.op === Op.Null, place)
    case Op.Equal:
      if (right.op === Op.Undefined) return simplified(node(Op.IsUndefined, place, [left]))
      return isInteger(left) && isZero(right) ? node(Op.Not, place, [left]) : undefined
    case Op.NotEqual:
      // This is no shorter, but a jump can often do without the `!`.
      return right.op === Op.Undefined
        ? simplified(node(Op.Not, place, [node(Op.IsUndefined, place, [left])]))
        : undefined
    case Op.LooselyEqual:
      return right.op === Op.Undefined || right.op === Op.Null
        ? node(Op.IsNullish, place, [left])
        : undefined
    case Op.Constructor:
      // It only checks that its operand is one.
      return left.op === Op.Function && left.func!.isConstructor ? left : undefined
    case Op.BitOr:
      return isZero(right) ? node(Op.ToInteger, place, [left]) : undefined
  }
  return undefined
}
