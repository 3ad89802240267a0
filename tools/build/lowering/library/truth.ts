// The VM takes every number that is no int32 as false.
import type { BinaryExpression, Expression, Node } from "typescript-4"
import { Op } from "../../optimizer/ops"
import type { Value } from "../../patches/internals"
import type { Context } from "./context"
import { isInt32 } from "./range"
import { isOnly, Kind } from "./types"

const TAKES_A_TEST = /^(filter|some|every|find(Last)?(Index)?)$/

function mayBeMisjudged(context: Context, node: Expression): boolean {
  return (context.kindsOf(node) & Kind.Number) !== 0 && !isInt32(context.rangeOf(node))
}

/** Something that the VM takes as true just when JavaScript would take `value`, which `node` gave. */
export function truthOf(context: Context, node: Expression, value: Value): Value {
  if (!mayBeMisjudged(context, node)) return value
  const isNonZero = (x: Value): Value =>
    context.op(Op.Less, context.literal(0), context.op(Op.Abs, x))
  if (isOnly(context.kindsOf(node), Kind.Number | Kind.Boolean)) return isNonZero(value)
  return context.reusing([value], (read) =>
    context.choose(
      read(),
      () => context.literal(true),
      () => isNonZero(read()),
    ),
  )
}

function isLogical(context: Context, node: Node): node is BinaryExpression {
  return context.ts.isBinaryExpression(node) && /^(&&|\|\|)$/.test(context.operatorOf(node))
}

/** Whether nothing but an expression's truth is used. */
function isCondition(context: Context, node: Node): boolean {
  const { ts } = context
  const { parent } = node
  if (ts.isParenthesizedExpression(parent) || isLogical(context, parent)) {
    return isCondition(context, parent)
  }
  if (ts.isIfStatement(parent) || ts.isWhileStatement(parent) || ts.isDoStatement(parent))
    return true
  if (ts.isForStatement(parent) || ts.isConditionalExpression(parent))
    return parent.condition === node
  if (ts.isArrowFunction(parent)) return isTestOfItems(context, parent)
  return ts.isPrefixUnaryExpression(parent) && parent.operator === ts.SyntaxKind.ExclamationToken
}

function isTestOfItems(context: Context, node: Node): boolean {
  const { ts } = context
  const call = node.parent
  if (!ts.isCallExpression(call) || call.arguments[0] !== node) return false
  const callee = call.expression
  return (
    ts.isPropertyAccessExpression(callee) &&
    TAKES_A_TEST.test(callee.name.text) &&
    !context.isOwn(callee)
  )
}

/** Corrects a condition, or a callback whose result is one. */
export function asCondition(context: Context, node: Expression, value: Value): Value {
  const { ts } = context
  if (isTestOfItems(context, node)) {
    const isCorrectedInside = ts.isArrowFunction(node) && !ts.isBlock(node.body)
    const isRight = isCorrectedInside || !(context.resultKindsOf(node) & Kind.Number)
    return isRight ? value : context.callRuntime("withTrueFractions", value)
  }
  const hasParts = ts.isParenthesizedExpression(node) || isLogical(context, node)
  return !hasParts && isCondition(context, node) ? truthOf(context, node, value) : value
}

/** `a || b` and `a && b`, where the result may be `a` itself. */
export function logical(context: Context, node: BinaryExpression): Value | undefined {
  const { left, right } = node
  if (!isLogical(context, node) || isCondition(context, node)) return undefined
  if (!mayBeMisjudged(context, left)) return undefined
  const other = (): Value => context.emit(right)
  const isOr = context.operatorOf(node) === "||"
  return context.reusing([context.emit(left)], (read) =>
    context.choose(truthOf(context, left, read()), isOr ? read : other, isOr ? other : read),
  )
}
