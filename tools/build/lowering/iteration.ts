// The compiler takes whatever is iterated for an array. Anything else goes through src/runtime/iteration.ts.
import type * as TypeScript from "typescript-4"
import type { Internals, Program, Value } from "../patches/internals"
import { call, getField, override } from "./emitter"
import { ITERATOR_KEY } from "./keys"
import { isAuthors, isLibrary } from "./origins"
import { callRuntime } from "./runtime"

/** An array can be spread, a list has a length and indexes, and of any other only an iterator is known. */
export type Sequence = "array" | "list" | "other"

export function sequenceOf(
  program: Program,
  declared: TypeScript.Type,
  use: TypeScript.Node,
): Sequence {
  const { checker } = program
  const { TypeFlags } = program.internals.ts
  const type = checker.getBaseConstraintOfType(declared) ?? declared
  if (type.isUnionOrIntersection()) {
    const kinds = type.types.map((each) => sequenceOf(program, each, use))
    const order: Sequence[] = type.isUnion()
      ? ["other", "list", "array"]
      : ["array", "list", "other"]
    return order.find((kind) => kinds.includes(kind))!
  }
  if (type.flags & TypeFlags.Any) return isLibrary(use) ? "array" : "other"
  if (checker.isArrayType(type) || checker.isTupleType(type)) return "array"
  return type.flags & TypeFlags.StringLike || type.symbol?.name === "Buffer" ? "list" : "other"
}

export function sequenceAt(program: Program, node: TypeScript.Node): Sequence {
  return sequenceOf(program, program.checker.getTypeAtLocation(node), node)
}

export function lowerIteration(internals: Internals): void {
  const { ts } = internals

  override(internals, "emitExpr", (program, usual, node) => {
    const isSpread = node.parent && ts.isSpreadElement(node.parent)
    return isSpread && sequenceAt(program, node) !== "array"
      ? callRuntime(program, "itemsOf", usual())
      : usual()
  })

  override(internals, "emitCallLike", (program, usual, { callexpr, arguments: args }): Value => {
    // The VM's own functions take at most 15 arguments.
    if (args.some(ts.isSpreadElement) && program.nodeName(callexpr) === "#Array.push") {
      const array = program.emitExpr((callexpr as TypeScript.AccessExpression).expression)
      return call(program, getField(program, array, "pushRange"), program.emitArray(args))
    }
    return asksForIterator(program, callexpr)
      ? callRuntime(program, "iteratorOf", program.emitExpr(callexpr.expression))
      : usual()
  })

  override(internals, "emitExpr", (program, usual, node) =>
    asksForIterator(program, node)
      ? callRuntime(program, "iteratorMethodOf", program.emitExpr(node.expression))
      : usual(),
  )
}

/** The VM's arrays and strings have no `[Symbol.iterator]`. */
function asksForIterator(
  program: Program,
  node: TypeScript.Node,
): node is TypeScript.ElementAccessExpression {
  const { ts } = program.internals
  return (
    ts.isElementAccessExpression(node) &&
    isAuthors(node) &&
    node.expression.kind !== ts.SyntaxKind.SuperKeyword &&
    program.constantFold(node.argumentExpression)?.val === ITERATOR_KEY
  )
}
