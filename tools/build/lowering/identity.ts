// The VM binds a function to the object that it is read from, unless it is bound already. So `o.f === f`
// would be false, and `new o.Class()` would fill in `o`. Binding a function to nothing prevents both.
import type * as TypeScript from "typescript-4"
import type { Node } from "typescript-4"
import { Op } from "../optimizer/ops"
import type { Internals, Program, Value } from "../patches/internals"
import { override, perProgram, wrapped } from "./emitter"
import { isAuthors } from "./origins"
import { surveyOf } from "./survey"

export function unbound({ writer, internals }: Program, func: Value): Value {
  return writer.emitExpr(Op.Bind, func, internals.literal(undefined))
}

/** Binding a closure takes some heap, so only a program that compares functions pays for it. */
const comparesFunctions = perProgram((program) => {
  const { checker } = program
  const { TypeFlags } = program.internals.ts
  const isFunction = (type: TypeScript.Type): boolean =>
    type.isUnion()
      ? type.types.some(isFunction)
      : type.getCallSignatures().length > 0 || type.symbol?.name === "Function"
  return surveyOf(program).compared.some((sides) => {
    if (sides.some((side) => program.internals.ts.isLiteralExpression(side))) return false
    const types = sides.map((side) => checker.getTypeAtLocation(side))
    const isNothing = types.some(({ flags }) => flags & (TypeFlags.Null | TypeFlags.Undefined))
    return !isNothing && types.some(isFunction)
  })
})

export function keepIdentity(internals: Internals): void {
  const { ts, FunctionDecl } = internals
  const needsIdentity = (program: Program, func: Node): boolean =>
    ts.isClassLike(func) || (!surveyOf(program).usersOfThis.has(func) && comparesFunctions(program))

  override(internals, "emitFunctionExpr", (program, usual, node) =>
    isAuthors(node) && needsIdentity(program, node) ? unbound(program, usual()) : usual(),
  )
  override(internals, "emitIdentifier", (program, usual, name) => {
    const cell = isAuthors(name) && program.getCellAtLocation(name)
    const isNeeded =
      cell instanceof FunctionDecl &&
      !cell.builtinName &&
      isHandedOn(program, name) &&
      needsIdentity(program, cell.definition)
    return isNeeded ? unbound(program, usual()) : usual()
  })
  override(internals, "emitThisExpression", (program, usual, node) => {
    const isClass =
      node.kind === ts.SyntaxKind.ThisKeyword && ts.isStatic(ts.getThisContainer(node, false))
    return isClass && isHandedOn(program, node) ? unbound(program, usual()) : usual()
  })
}

/** Whether a value is stored, passed or compared, rather than called or looked into. */
function isHandedOn(program: Program, name: Node): boolean {
  const { ts } = program.internals
  const isQualified = ts.isPropertyAccessExpression(name.parent) && name.parent.name === name
  const node = wrapped(program, isQualified ? name.parent : name)
  const { parent } = node
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent) || ts.isAccessExpression(parent))
    return parent.expression !== node
  return !(
    ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword
  )
}
