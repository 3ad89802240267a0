// `Math.sin` is the runtime's `mathSin`, `Array.from` its `arrayFrom`, and so on.
import type {
  CallExpression,
  Expression,
  Identifier,
  NewExpression,
  PropertyAccessExpression,
} from "typescript-4"
import { Op } from "../../optimizer/ops"
import type { Value } from "../../patches/internals"
import { newObject, setField } from "../emitter"
import { isAuthors } from "../origins"
import { runtimeFunction } from "../runtime"
import { NUMBER_CONSTANTS } from "./constants"
import type { Context } from "./context"
import { named } from "./methods"
import { numberOf, power } from "./operators"
import { textOf } from "./text"
import { truthOf } from "./truth"
import { Kind } from "./types"

const FUNCTIONS = new Map([
  ["Boolean", "booleanOf"],
  ["Number", "numberOf"],
  ["String", "stringOf"],
  ["isFinite", "globalIsFinite"],
  ["isNaN", "globalIsNaN"],
  ["parseFloat", "numberParseFloat"],
  ["parseInt", "numberParseInt"],
  ["structuredClone", "globalStructuredClone"],
])

const OWNERS = ["Array", "JSON", "Math", "Number", "Object", "String"]

/** The platform keeps DeviceScript's own, where there is one. */
function applies(context: Context, node: Expression): boolean {
  return isAuthors(node) || context.isAdded(node)
}

export function globalFunction(context: Context, node: Identifier): Value | undefined {
  const { ts } = context
  const name = FUNCTIONS.get(node.text)
  if (!name || !context.globalName(node)) return undefined
  const isOwner = ts.isPropertyAccessExpression(node.parent) && node.parent.expression === node
  const isUsed = !isOwner && (applies(context, node) || node.text === "String")
  return isUsed ? runtimeFunction(context.program, name) : undefined
}

/** Undefined where DeviceScript's own member is right. */
function memberOf(context: Context, owner: string, name: string): Value | undefined {
  if (owner === "Number" && NUMBER_CONSTANTS.has(name)) {
    return context.literal(NUMBER_CONSTANTS.get(name))
  }
  const ours = named(owner.toLowerCase(), name)
  return context.inRuntime(ours) ? runtimeFunction(context.program, ours) : undefined
}

export function globalMember(context: Context, node: PropertyAccessExpression): Value | undefined {
  const owner = context.ts.isIdentifier(node.expression) && context.globalName(node.expression)
  if (!owner || !OWNERS.includes(owner) || !applies(context, node) || context.isOwn(node)) return
  return memberOf(context, owner, node.name.text)
}

/** The Math of `const { sin, PI } = Math`: an object with just those members. */
export function takenApart(context: Context, node: Identifier): Value | undefined {
  const { ts, program } = context
  const { parent, text } = node
  if (!OWNERS.includes(text) || !ts.isVariableDeclaration(parent)) return undefined
  if (!ts.isObjectBindingPattern(parent.name) || !isAuthors(node) || !context.globalName(node))
    return
  const names = parent.name.elements.map((each) => (each.propertyName ?? each.name).getText())
  return context.reusing([newObject(program)], (object) => {
    for (const name of names) {
      const known = text === "Math" && Math[name as keyof Math]
      const member =
        typeof known === "number"
          ? context.literal(known)
          : (memberOf(context, text, name) ??
            context.member(program.emitBuiltInConstByName(`#${text}`), name))
      setField(program, object(), name, member)
    }
    return object()
  })
}

/** The VM's own takes two numbers, and gives the second if the first is NaN. */
function extreme(context: Context, name: string, args: readonly Expression[]): Value {
  const values = args.map((each) => ({
    value: context.emit(each),
    hasGaps: context.rangeOf(each).hasGaps,
  }))
  const { value, hasGaps } = values.reduce((a, b) => {
    if (!a.hasGaps || !b.hasGaps) {
      const [first, second] = a.hasGaps ? [b, a] : [a, b]
      return { value: context.callNative(name, first.value, second.value), hasGaps: second.hasGaps }
    }
    const value = context.reusing([a.value, b.value], (a, b) =>
      context.choose(
        context.op(Op.LessOrEqual, a(), a()),
        () => context.callNative(name, a(), b()),
        () => context.literal(NaN),
      ),
    )
    return { value, hasGaps: true }
  })
  return hasGaps ? context.op(Op.Plus, value) : value
}

/** Calls for which the types or the ranges allow less than the runtime's general function. */
export function globalCall(context: Context, call: CallExpression): Value | undefined {
  const { ts, program } = context
  const args = call.arguments
  const name = context.globalName(call.expression)
  if (!name || args.length === 0 || args.some(ts.isSpreadElement)) return undefined
  if (!applies(context, call.expression) && name !== "String") return undefined
  const [first, second] = args
  switch (name) {
    case "String":
      return textOf(context, first)
    case "Number":
      return numberOf(context, first)
    case "Boolean":
      return context.op(Op.ToBoolean, truthOf(context, first, context.emit(first)))
    case "isNaN":
      return context.op(Op.IsNaN, numberOf(context, first))
    case "Math.max":
    case "Math.min":
      return extreme(context, name.slice("Math.".length), args)
    case "Math.pow":
      return second && power(context, first, second)(context.emit(first), context.emit(second))
    case "Math.round":
    case "Math.trunc":
      if (context.rangeOf(first).hasFractions) return undefined
      return context.op(Op.Plus, context.emit(first))
    case "String.fromCharCode":
      return args.length === 1 ? context.callRuntime("letterOf", context.emit(first)) : undefined
    case "Object.assign": {
      if (args.length !== 2 || args.some((each) => context.kindsOf(each) !== Kind.Object)) return
      const owner = context.emit((call.expression as PropertyAccessExpression).expression)
      return program.emitGenericCall(args, context.member(owner, "assign"))
    }
    default:
      return undefined
  }
}

/** The VM gives an error with no message its name for one. */
export function errorWithoutMessage(context: Context, node: NewExpression): Value | undefined {
  if (node.arguments?.length || !context.globalName(node.expression)?.endsWith("Error")) return
  return context.call(context.op(Op.Constructor, context.emit(node.expression)), context.text(""))
}

/** The name of the function declaration that an expression stands for, if it does. */
export function declaredName(context: Context, node: Expression): string | undefined {
  const declaration = context.declarationOf(node)
  const isFunction = declaration && context.ts.isFunctionDeclaration(declaration)
  return isFunction ? declaration.name?.text : undefined
}

/** An error's `name`, and that of a declared function, which the image leaves out. */
export function nameOf(context: Context, node: PropertyAccessExpression): Value | undefined {
  if (node.name.text !== "name") return undefined
  const declared = declaredName(context, node.expression)
  if (declared) return context.text(declared)
  const isError = context.hasMember(node.expression, "__stack__")
  return isError ? context.callRuntime("errorName", context.emit(node.expression)) : undefined
}
