// The operators that the VM gets wrong for some values. Each keeps the VM's own op for the others.
import type { BinaryExpression, Expression, PrefixUnaryExpression } from "typescript-4"
import { Op } from "../../optimizer/ops"
import type { Value } from "../../patches/internals"
import { constantValue } from "./constants"
import type { Context } from "./context"
import { isInt32 } from "./range"
import { isPlain, writable } from "./text"
import { isOnly, Kind } from "./types"

type Operation = (a: Value, b: Value) => Value
/** Undefined where the VM's own op is right. */
type Correction = (context: Context, left: Expression, right: Expression) => Operation | undefined

const remainder: Correction = (context, left, right) => {
  const [dividend, divisor] = [context.rangeOf(left), context.rangeOf(right)]
  const testsLeft = !isInt32(dividend) || dividend.hasGaps
  const testsRight = !isInt32(divisor) || divisor.hasGaps
  const testsZero = !constantValue(context, right)
  if (!testsLeft && !testsRight && !testsZero) return undefined
  // A test in place saves a call, but takes 20 bytes.
  if (!isInLoop(context, left)) return (a, b) => context.callRuntime("remainder", a, b)
  return (a, b) =>
    context.reusing([a, b], (a, b) => {
      const tests = [
        ...(testsLeft ? [context.isInt32(a)] : []),
        ...(testsRight ? [context.isInt32(b)] : []),
        ...(testsZero ? [context.op(Op.NotEqual, b(), context.literal(0))] : []),
      ]
      return context.choose(
        context.all(tests),
        () => context.callNative("imod", a(), b()),
        () => context.callRuntime("remainder", a(), b()),
      )
    })
}

function isInLoop({ ts }: Context, node: Expression): boolean {
  return !!ts.findAncestor(
    node,
    (outer) =>
      ts.isIterationStatement(outer, false) ||
      (ts.isArrowFunction(outer) && ts.isCallExpression(outer.parent)),
  )
}

/** The VM would leave it to each chip's own library. */
export function power(context: Context, _left: Expression, right: Expression): Operation {
  if (constantValue(context, right) === 2) {
    return (a, b) => {
      b.ignore()
      return context.reusing([a], (read) => context.op(Op.Multiply, read(), read()))
    }
  }
  const name = context.rangeOf(right).hasFractions ? "mathPow" : "wholePower"
  return (a, b) => context.callRuntime(name, a, b)
}

const sum: Correction = (context, left, right) => {
  const sides = [left, right]
  const kinds = sides.map((side) => context.kindsOf(side))
  if (kinds.every((each) => isOnly(each, Kind.Number | Kind.Boolean))) return undefined
  if (sides.every((side) => isPlain(context, side))) return undefined
  if (kinds.includes(Kind.String) && !sides.some((side) => context.hasMember(side, "valueOf"))) {
    return (a, b) => context.op(Op.Add, writable(context, left, a), writable(context, right, b))
  }
  return (a, b) =>
    context.reusing([a, b], (a, b) => {
      const unknown = [a, b].filter((_, at) => kinds[at] !== Kind.Number)
      return context.choose(
        context.all(unknown.map((read) => context.is(Kind.Number, read()))),
        () => context.op(Op.Add, a(), b()),
        () => context.callRuntime("plus", a(), b()),
      )
    })
}

function comparison(op: Op.Less | Op.LessOrEqual, isReversed: boolean): Correction {
  return (context, left, right) => {
    const compare: Operation = (a, b) => (isReversed ? context.op(op, b, a) : context.op(op, a, b))
    const by = (name: string, a: Value, b: Value): Value =>
      compare(context.callRuntime(name, a, b), context.literal(0))
    const kinds = [context.kindsOf(left), context.kindsOf(right)]
    if (kinds.some((each) => !(each & Kind.Primitive))) return (a, b) => by("compareValues", a, b)
    if (!kinds.some((each) => each & Kind.String)) return undefined
    if (kinds.every((each) => each === Kind.String)) return (a, b) => by("compareText", a, b)
    if (kinds.includes(Kind.String)) return (a, b) => by("compareValues", a, b)
    return (a, b) =>
      context.reusing([a, b], (a, b) =>
        context.choose(
          context.all(
            [a, b]
              .filter((_, at) => kinds[at] !== Kind.Number)
              .map((read) => context.is(Kind.Number, read())),
          ),
          () => compare(a(), b()),
          () => by("compareValues", a(), b()),
        ),
      )
  }
}

const instanceOf: Correction = (context, _left, right) => {
  const name = context.globalName(right)
  // These are plain functions here, and no value is ever wrapped in one.
  if (name === "String" || name === "Number" || name === "Boolean") {
    return (a, b) => {
      for (const each of [a, b]) context.program.ignore(each)
      return context.literal(false)
    }
  }
  if (name !== "Error") return undefined
  return (a, b) => {
    b.ignore()
    return context.callRuntime("isError", a)
  }
}

const CORRECTIONS = new Map<string, Correction>([
  ["%", remainder],
  ["**", power],
  ["+", sum],
  ["<", comparison(Op.Less, false)],
  ["<=", comparison(Op.LessOrEqual, false)],
  [">", comparison(Op.Less, true)],
  [">=", comparison(Op.LessOrEqual, true)],
  ["instanceof", instanceOf],
])

export function binary(context: Context, node: BinaryExpression): Value | undefined {
  const { left, right } = node
  const assigns = context.isAssignment(node)
  const operator = context.operatorOf(node).slice(0, assigns ? -1 : undefined)
  const operation = CORRECTIONS.get(operator)?.(context, left, right)
  if (!operation) return undefined
  if (!assigns) return operation(context.emit(left), context.emit(right))
  const target = context.program.emitAssignmentTarget(left)
  const result = operation(target.read(), context.emit(right))
  return context.program.emitAssignResult(node, result, (value) => {
    target.write(value)
    target.free()
  })
}

/** `Number(node)`, and so `+node`. */
export function numberOf(context: Context, node: Expression): Value {
  const kinds = context.kindsOf(node)
  const value = context.emit(node)
  if (isOnly(kinds, Kind.Number | Kind.Boolean)) return context.op(Op.Plus, value)
  return context.callRuntime(
    isOnly(kinds, Kind.Primitive) ? "numberFromPrimitive" : "numberOf",
    value,
  )
}

export function unary(context: Context, node: PrefixUnaryExpression): Value | undefined {
  const { SyntaxKind } = context.ts
  if (node.operator === SyntaxKind.PlusToken) return numberOf(context, node.operand)
  const negatesText =
    node.operator === SyntaxKind.MinusToken && context.kindsOf(node.operand) === Kind.String
  return negatesText ? context.op(Op.Negate, numberOf(context, node.operand)) : undefined
}

const BIT_OPERATORS = /^([&|^]|<<|>>>?)=?$/

/** The VM's bit operators take Infinity for 1, as in `(a / 0) | 0`. `x + (x - x)` makes it NaN, and so 0. */
export function asBits(context: Context, node: Expression, value: Value): Value {
  const { ts } = context
  const { parent } = node
  const isOperand = ts.isBinaryExpression(parent)
    ? BIT_OPERATORS.test(context.operatorOf(parent))
    : ts.isPrefixUnaryExpression(parent) && parent.operator === ts.SyntaxKind.TildeToken
  const inner = context.unwrapped(node)
  if (!isOperand || !ts.isBinaryExpression(inner) || context.operatorOf(inner) !== "/") return value
  if (constantValue(context, inner.right)) return value
  return context.reusing([value], (x) => context.op(Op.Add, x(), context.op(Op.Subtract, x(), x())))
}
