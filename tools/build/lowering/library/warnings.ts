// The differences that are left, wherever the source shows one.
import type { BinaryExpression, Expression } from "typescript-4"
import { warn } from "../emitter"
import type { Context } from "./context"
import { Kind } from "./types"

const SKIPS_HOLES = /^(map|forEach|filter|some|every|reduce|flatMap)$/

function adviceFor(context: Context, node: Expression): string | undefined {
  const { ts } = context
  if (ts.isStringLiteralLike(node) && /[\u{10000}-\u{10ffff}]/u.test(node.text)) {
    return "A letter past U+FFFF has a length of 1 here, and of 2 in Node. Count letters with [...text]."
  }
  if (ts.isBinaryExpression(node) && context.isAssignment(node) && isInTable(context, node.left)) {
    return "A hex table is in flash, and writing to it throws. Change a copy: Buffer.from(table)."
  }
  if (ts.isBinaryExpression(node) && asksForBuiltInClass(context, node)) {
    return "The constructor of a built-in value equals nothing here. Ask typeof, Array.isArray or instanceof."
  }
  if (hasKeysListed(context, node) && context.kindsOf(node) === Kind.Array) {
    return "In Node, an array's keys leave out its gaps, and here they do not. Use for…of or entries(), or a Map if it has gaps."
  }
  // The VM gives what is thrown a field, and an array's fields corrupt the heap.
  if (ts.isThrowStatement(node.parent) && context.kindsOf(node) === Kind.Array) {
    return "Throwing an array can crash the handheld. Throw an object that holds it."
  }
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return
  const { expression: owner, name } = node.expression
  if (SKIPS_HOLES.test(name.text) && isEmptyOfLength(context, owner)) {
    return `In Node, ${name.text} skips the holes of Array(n), and here it does not. Use Array.from({ length: n }).`
  }
  const runsInNode = node.getSourceFile().fileName.endsWith("rules.ts")
  if (name.text === "slice" && runsInNode && context.kindsOf(owner) === Kind.Buffer) {
    return "Buffer.slice copies here, and shares its bytes in Node. For a copy in both, use Buffer.from(bytes.slice(…))."
  }
  return undefined
}

/** As in `value.constructor === Array`. */
function asksForBuiltInClass(context: Context, { left, right }: BinaryExpression): boolean {
  const isConstructor = (side: Expression): boolean =>
    context.ts.isPropertyAccessExpression(side) && side.name.text === "constructor"
  const isBuiltIn = (side: Expression): boolean =>
    /^(Array|Object|String|Number|Boolean|Map|Set)$/.test(context.globalName(side) ?? "")
  return (isConstructor(left) && isBuiltIn(right)) || (isConstructor(right) && isBuiltIn(left))
}

function hasKeysListed(context: Context, node: Expression): boolean {
  const { ts } = context
  const { parent } = node
  if (ts.isForInStatement(parent)) return parent.expression === node
  if (!ts.isCallExpression(parent) || parent.arguments[0] !== node) return false
  return /^Object\.(keys|values|entries)$/.test(context.globalName(parent.expression) ?? "")
}

function isInTable(context: Context, target: Expression): boolean {
  const { ts } = context
  const table =
    ts.isElementAccessExpression(target) && context.constantInitializer(target.expression)
  return !!table && ts.isTaggedTemplateExpression(table) && table.tag.getText() === "hex"
}

function isEmptyOfLength(context: Context, node: Expression): boolean {
  const { ts } = context
  if (!ts.isCallOrNewExpression(node) || node.arguments?.length !== 1) return false
  return context.globalName(node.expression) === "Array"
}

function isCopied(context: Context, { parent }: Expression): boolean {
  return (
    context.ts.isCallExpression(parent) && context.globalName(parent.expression) === "Buffer.from"
  )
}

export function warnOfDifferences(context: Context, node: Expression): void {
  const advice = adviceFor(context, node)
  if (advice && !isCopied(context, node)) warn(context.program, node, advice)
}
