// JavaScript's library, and its results where the VM's differ. The functions are in src/runtime.
import type { Internals, Program, Value } from "../../patches/internals"
import { override } from "../emitter"
import { isAuthors, originOf } from "../origins"
import { asKey, lengthTarget, writtenPlace } from "./arrays"
import { contextOf } from "./context"
import { functionCall } from "./functions"
import {
  nameOf,
  errorWithoutMessage,
  globalCall,
  globalFunction,
  globalMember,
  takenApart,
} from "./globals"
import { methodCall, refuseLooseMethod } from "./methods"
import { asBits, binary, unary } from "./operators"
import { seeding } from "./random"
import { constructedPattern, regularExpression, withDetails } from "./regexp"
import { inTemplate, joinedTemplate } from "./text"
import { asCondition, logical } from "./truth"
import { warnOfDifferences } from "./warnings"

/** What becomes of a value because of where it stands. */
const CONVERSIONS = [asCondition, inTemplate, asKey, asBits]

export function addLibrary(internals: Internals): void {
  const { ts } = internals

  override(internals, "emitExpr", (program, usual, node) => {
    if (ts.isRegularExpressionLiteral(node))
      return regularExpression(contextOf(program), node, node.text)
    if (!isAuthors(node)) return seeding(contextOf(program), node, usual())
    warnOfDifferences(contextOf(program), node)
    return CONVERSIONS.reduce(
      (value, convert): Value => convert(contextOf(program), node, value),
      usual(),
    )
  })

  override(internals, "emitBinaryExpression", (program, usual, node) => {
    if (!isAuthors(node)) return usual()
    return logical(contextOf(program), node) ?? binary(contextOf(program), node) ?? usual()
  })

  override(internals, "emitUnaryExpression", (program, usual, node) => {
    return (isAuthors(node) && unary(contextOf(program), node)) || usual()
  })

  override(internals, "emitTemplateExpression", (program, usual, node) => {
    return joinedTemplate(contextOf(program), node) ?? usual()
  })

  override(internals, "tryEmitIndex", (program, usual, node) => {
    const place = usual()
    return place && isAuthors(node) ? writtenPlace(contextOf(program), node, place) : place
  })

  override(internals, "emitAssignmentTarget", (program, usual, node) => {
    return lengthTarget(contextOf(program), node) ?? usual()
  })

  override(internals, "emitAssignmentExpression", (program, usual, node) => {
    const target = lengthTarget(contextOf(program), node.left)
    if (!target) return usual()
    return program.emitAssignResult(node, program.emitExpr(node.right), (length) => {
      target.write(length)
      target.free()
    })
  })

  override(internals, "emitCallLike", (program, usual, { position }) => {
    if (!ts.isCallExpression(position)) return usual()
    const context = contextOf(program)
    return (
      globalCall(context, position) ??
      functionCall(context, position) ??
      methodCall(context, position) ??
      usual()
    )
  })

  override(internals, "emitNewExpression", (program, usual, node) => {
    const context = contextOf(program)
    const pattern = constructedPattern(context, node)
    return pattern ?? ((isAuthors(node) && errorWithoutMessage(context, node)) || usual())
  })

  override(internals, "emitIdentifier", (program, usual, node) => {
    const context = contextOf(program)
    return globalFunction(context, node) ?? takenApart(context, node) ?? usual()
  })

  override(internals, "emitPropertyAccessExpression", (program, usual, node) => {
    const context = contextOf(program)
    const member = globalMember(context, node) ?? (isAuthors(node) && nameOf(context, node))
    if (member) return member
    if (/^(index|input|groups)$/.test(node.name.text) && context.isAdded(node)) {
      const details = withDetails(context, node.expression, context.emit(node.expression))
      return context.member(details, node.name.text)
    }
    refuseLooseMethod(context, node)
    return usual()
  })

  override(internals, "destructDefinition", (program, usual, declaration, value) => {
    const { name } = declaration
    if (!isAuthors(name) || !ts.isObjectBindingPattern(name)) return usual()
    return usual(declaration, withDetails(contextOf(program), name, value))
  })

  // The global Map is only a type. This makes it the runtime's class, for `new`, `extends` and all.
  override(internals, "symCell", (program, usual, symbol) => {
    const declaration = symbol?.valueDeclaration
    if (!declaration || originOf(declaration) !== "runtime") return usual()
    if (!ts.isVariableDeclaration(declaration)) return usual()
    const isOurs = ({ definition }: Program["functions"][number]): boolean =>
      ts.isClassDeclaration(definition) &&
      definition.name?.text === (symbol.name === "RegExp" ? "Pattern" : symbol.name) &&
      originOf(definition) === "runtime"
    return program.functions.find(isOurs) ?? usual()
  })

  // DeviceScript warns that it never calls a class's toString, and now it does.
  override(internals, "toStringError", () => {})
}
