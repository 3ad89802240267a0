// The VM writes seven digits of a number, and neither an array's items nor what a `toString` gives.
import type { Expression, TemplateExpression } from "typescript-4"
import { Op } from "../../optimizer/ops"
import type { Value } from "../../patches/internals"
import type { Context } from "./context"
import { isWrittenRight, type Range } from "./range"
import { isOnly, Kind } from "./types"

/** The VM's formatter takes a pattern and seven values. */
const MAX_FORMATTED = 7

function arePlain(kinds: Kind, range: () => Range): boolean {
  return isOnly(kinds, Kind.Primitive) && (!(kinds & Kind.Number) || isWrittenRight(range()))
}

/** Whether the VM writes an expression's value as JavaScript does. */
export function isPlain(context: Context, node: Expression): boolean {
  return arePlain(context.kindsOf(node), () => context.rangeOf(node))
}

export function hasPlainItems(context: Context, node: Expression): boolean {
  return arePlain(context.itemKindsOf(node), () => context.itemRange(node))
}

/** Something that the VM writes as JavaScript writes `value`, which `node` gave. */
export function writable(context: Context, node: Expression, value: Value): Value {
  if (isPlain(context, node)) return value
  const kinds = context.kindsOf(node)
  const isPlainList = kinds === Kind.Array && hasPlainItems(context, node)
  const writer = isOnly(kinds, Kind.Primitive) ? "numberText" : isPlainList ? "listText" : "textOf"
  return context.callRuntime(writer, value)
}

/** `String(node)`. */
export function textOf(context: Context, node: Expression): Value {
  const value = writable(context, node, context.emit(node))
  return isPlain(context, node) ? context.op(Op.Add, context.text(""), value) : value
}

export function inTemplate(context: Context, node: Expression, value: Value): Value {
  const { ts } = context
  const { parent } = node
  const isWritten =
    ts.isTemplateSpan(parent) && !ts.isTaggedTemplateExpression(parent.parent.parent)
  return isWritten ? writable(context, node, value) : value
}

/** A template that the formatter would get wrong. It reads `}}` as one brace. */
export function joinedTemplate(context: Context, node: TemplateExpression): Value | undefined {
  const { head, templateSpans } = node
  const texts = [head, ...templateSpans.map(({ literal }) => literal)].map(({ text }) => text)
  const hasBraces = [...texts, ...templateSpans.map((span) => span.expression.getText())].some(
    (text) => text.includes("}}"),
  )
  if (templateSpans.length <= MAX_FORMATTED && !hasBraces) return undefined
  return templateSpans.reduce((before, { expression, literal }) => {
    const joined = context.op(Op.Add, before, context.emit(expression))
    return literal.text ? context.op(Op.Add, joined, context.text(literal.text)) : joined
  }, context.text(head.text))
}
