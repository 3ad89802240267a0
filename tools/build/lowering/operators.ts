// `in`, `==`, `delete`, `void`, tagged templates, and what only TypeScript sees: `x!` and `satisfies`.
import type * as TypeScript from "typescript-4"
import { Op } from "../optimizer/ops"
import type { Internals, Program, Value } from "../patches/internals"
import { bare, call, override, refuse, wrapped } from "./emitter"
import { sequenceAt } from "./iteration"
import { fixedKey } from "./keys"
import { isAuthors } from "./origins"
import { callRuntime } from "./runtime"
import { surveyOf } from "./survey"

export function lowerOperators(internals: Internals): void {
  const { ts, literal } = internals
  const { SyntaxKind: Kind } = ts

  override(internals, "stripTypeCast", (program, _, node) => bare(program, node as never))
  override(
    internals,
    "realParent",
    (program, _, node) => node.parent && wrapped(program, node).parent,
  )

  // A call is over when it returns. So it counts as awaited wherever its result is.
  override(internals, "reportError", (program, usual, node, message) =>
    message === "'await' missing" && isAwaitedAnyway(program, node) ? literal(undefined) : usual(),
  )

  override(internals, "emitExpr", (program, usual, node) => {
    switch (node.kind) {
      case Kind.NonNullExpression:
      case Kind.SatisfiesExpression:
      case Kind.ExpressionWithTypeArguments:
        return program.emitExpr((node as TypeScript.NonNullExpression).expression)
      case Kind.VoidExpression:
        program.ignore(program.emitExpr((node as TypeScript.VoidExpression).expression))
        return literal(undefined)
      case Kind.OmittedExpression:
        return literal(undefined)
      case Kind.PrivateIdentifier:
        return program.writer.emitString(fixedKey(program, node as TypeScript.PrivateIdentifier))
      case Kind.TaggedTemplateExpression:
        return emitTagged(program, node as TypeScript.TaggedTemplateExpression) ?? usual()
      default:
        return usual()
    }
  })

  override(internals, "emitBinaryExpression", (program, usual, { left, operatorToken, right }) => {
    const { writer } = program
    const operands = (): Value[] => [program.emitExpr(left), program.emitExpr(right)]
    switch (operatorToken.kind) {
      case Kind.InKeyword:
        return callRuntime(program, "isKeyIn", ...operands())
      case Kind.InstanceOfKeyword:
        // On the VM, a number or a string is an instance of Object too.
        if (!isAuthors(left) || program.nodeName(right) !== "#Object") return usual()
        return callRuntime(program, "isObject", program.emitExpr(left))
      case Kind.EqualsEqualsToken:
      case Kind.ExclamationEqualsToken: {
        const isEqual = operatorToken.kind === Kind.EqualsEqualsToken
        if (!mayConvert(program, left, right))
          return writer.emitExpr(isEqual ? Op.LooselyEqual : Op.LooselyNotEqual, ...operands())
        const result = callRuntime(program, "isLooselyEqual", ...operands())
        return isEqual ? result : writer.emitExpr(Op.Not, result)
      }
      default:
        return usual()
    }
  })

  // The VM leaves an array's elements alone, and answers false if there was nothing to delete.
  override(internals, "emitDeleteExpression", (program, usual, node) => {
    if (!isAuthors(node)) return usual()
    const property = bare(program, node.expression) as TypeScript.AccessExpression
    const { obj, idx } = program.tryEmitIndex(property)
    const mayBeArray =
      ts.isElementAccessExpression(property) &&
      (sequenceAt(program, property.expression) === "array" ||
        program.checker.getTypeAtLocation(property.expression).flags & ts.TypeFlags.Any)
    if (mayBeArray || ts.isOptionalChain(property))
      program.ignore(callRuntime(program, "deleteKey", obj, idx))
    else program.writer.emitStmt(Op.Delete, obj, idx)
    return literal(true)
  })
}

function isAwaitedAnyway(program: Program, call: TypeScript.Node): boolean {
  const { ts } = program.internals
  const { parent } = wrapped(program, call)
  if (ts.isConditionalExpression(parent)) return isAwaitedAnyway(program, parent)
  if (!ts.isReturnStatement(parent) && !ts.isArrowFunction(parent))
    return ts.isAwaitExpression(parent)
  // Inside `try`, only a call that is awaited would have its error caught.
  const around = ts.findAncestor(
    parent,
    (each) => ts.isFunctionLike(each) || ts.isTryStatement(each),
  )!
  return !!(ts.getCombinedModifierFlags(around as never) & ts.ModifierFlags.Async)
}

/** The VM's `==` is `===`, but that null equals undefined. That is enough if both sides are of one kind. */
function mayConvert(program: Program, ...sides: TypeScript.Expression[]): boolean {
  const { TypeFlags } = program.internals.ts
  if (sides.some((side) => program.isNullOrUndefined(side))) return false
  const types = sides
    .map((side) => program.checker.getTypeAtLocation(side))
    .flatMap((type) => (type.isUnion() ? type.types : [type]))
  const kinds = [
    TypeFlags.NumberLike,
    TypeFlags.StringLike,
    TypeFlags.BooleanLike,
    TypeFlags.Object,
  ]
  return !kinds.some((kind) => types.every(({ flags }) => flags & kind))
}

/** Undefined for DeviceScript's own tags, which the compiler works out. */
function emitTagged(
  program: Program,
  { tag, template }: TypeScript.TaggedTemplateExpression,
): Value | undefined {
  const { writer } = program
  const { ts, literal } = program.internals
  const declaration = program.getSymAtLocation(tag)?.valueDeclaration
  if (/^(hex|img)$/.test(tag.getText()) && !(declaration && isAuthors(declaration)))
    return undefined
  const spans = ts.isTemplateExpression(template) ? template.templateSpans : []
  const pieces = [
    ts.isTemplateExpression(template) ? template.head : template,
    ...spans.map((each) => each.literal),
  ]
  if (surveyOf(program).words.has("raw"))
    refuse(tag, "A tag gets no raw strings. Write each backslash twice, and use the plain ones.")

  const callee = program.emitExpr(tag)
  writer.emitStmt(Op.NewArray, literal(pieces.length))
  const strings = writer.cacheValue(program.retVal())
  pieces.forEach(({ text }, at) =>
    writer.emitStmt(Op.StoreIndex, strings.emit(), literal(at), writer.emitString(text)),
  )
  const values = spans.map(({ expression }) => program.emitExpr(expression))
  return call(program, callee, strings.finalEmit(), ...values)
}
