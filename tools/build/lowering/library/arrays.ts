// Indexes and lengths.
import type { Expression, PropertyAccessExpression } from "typescript-4"
import { Op } from "../../optimizer/ops"
import type { Target, Value } from "../../patches/internals"
import { isAuthors } from "../origins"
import type { Context } from "./context"
import { writable } from "./text"
import { isOnly, Kind } from "./types"

type Place = { obj: Value; idx: Value }

const HAS_ITEMS = Kind.Array | Kind.String | Kind.Buffer

/** The VM takes `a[1.5]` for `a[1]`, and does not take `a["1"]` for it. Every array is the same key to it. */
export function asKey(context: Context, node: Expression, value: Value): Value {
  const { ts } = context
  const access = node.parent
  if (!ts.isElementAccessExpression(access) || access.argumentExpression !== node) return value
  const [owner, key] = [context.kindsOf(access.expression), context.kindsOf(node)]
  if (isOnly(context.kindsOf(context.unwrapped(node)), Kind.Array))
    return writable(context, context.unwrapped(node), value)
  const isName = ts.isStringLiteralLike(node) && !/^\d+$/.test(node.text)
  const mayBeText = key & Kind.String && owner & HAS_ITEMS && !isName
  const mayBeFraction = key & Kind.Number && context.rangeOf(node).hasFractions
  if (!mayBeText && !mayBeFraction) return value

  const correct = (key: Value): Value => {
    if (mayBeFraction && isOnly(owner, HAS_ITEMS)) key = context.op(Op.Add, context.text(""), key)
    else if (mayBeFraction) key = context.callRuntime("numberText", key)
    return mayBeText ? context.callRuntime("itemKey", key) : key
  }
  if (key === Kind.String) return correct(value)
  return context.reusing([value], (read) =>
    context.choose(context.isInt32(read), read, () => correct(read())),
  )
}

/** A key that is no index must not become a field of an array. */
export function writtenPlace(context: Context, node: Expression, place: Place): Place {
  if (!context.ts.isElementAccessExpression(node)) return place
  const key = node.argumentExpression
  const { hasFractions, hasGaps } = context.rangeOf(key)
  const mayBeName = context.kindsOf(key) & Kind.String || hasFractions || hasGaps
  if (!mayBeName || !(context.kindsOf(node.expression) & (Kind.Array | Kind.Buffer))) return place
  const object = context.program.writer.cacheValue(place.obj)
  const idx = context.reusing([place.idx], (key) =>
    context.choose(context.isInt32(key), key, () =>
      context.callRuntime("keyToWrite", object.emit(), key()),
    ),
  )
  return { obj: object.finalEmit(), idx }
}

function isLength(context: Context, node: Expression): node is PropertyAccessExpression {
  if (!context.ts.isPropertyAccessExpression(node) || node.name.text !== "length") return false
  const kinds = context.kindsOf(node.expression)
  return kinds === Kind.Array || ((kinds & Kind.Array) !== 0 && isAuthors(node))
}

/** The VM would store a field of that name, which hides the true length. */
export function lengthTarget(context: Context, node: Expression): Target | undefined {
  if (!isLength(context, node)) return undefined
  const items = context.program.writer.cacheValue(context.emit(node.expression))
  return {
    read: () => context.member(items.emit(), "length"),
    write: (length) => context.callRuntime("setLength", items.emit(), length).ignore(),
    free: () => items.free(),
  }
}
