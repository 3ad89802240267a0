// `items.reverse()` becomes `arrayReverse(items)`, and so on for every such function of the runtime.
import type { CallExpression, Expression, PropertyAccessExpression } from "typescript-4"
import { Op } from "../../optimizer/ops"
import type { Value } from "../../patches/internals"
import { refuse } from "../emitter"
import { isAuthors, isLibrary } from "../origins"
import { runtimeFunction } from "../runtime"
import { constantValue } from "./constants"
import type { Context, TestedKind } from "./context"
import { isInt32 } from "./range"
import { hasPlainItems, textOf } from "./text"
import { Kind } from "./types"

const PREFIXES = new Map([
  [Kind.Array, "array"],
  [Kind.String, "string"],
  [Kind.Number, "number"],
  [Kind.Buffer, "buffer"],
])

export const named = (prefix: string, name: string): string =>
  prefix + name[0].toUpperCase() + name.slice(1)

type Args = readonly Expression[]

/** A smaller function that does for these arguments, or null if DeviceScript's own does. */
function shortcut(context: Context, name: string, owner: Expression, args: Args): string | null {
  const areInt32 = (): boolean => args.every((each) => isInt32(context.rangeOf(each)))
  switch (name) {
    case "arraySlice":
    case "stringSlice":
      return areInt32() ? null : name
    case "arrayIndexOf":
    case "arrayLastIndexOf":
      return args.length === 1 ? null : name
    case "arrayIncludes":
      return args.length === 1 && !context.rangeOf(args[0]).hasGaps ? null : name
    case "arrayJoin":
      return hasPlainItems(context, owner) ? "joinPlain" : name
    case "arraySort":
      return args.length === 1 && context.ts.isFunctionLike(args[0]) ? "sortBy" : name
    case "numberToString": {
      if (args.length === 0) return name
      const radix = constantValue(context, args[0]) ?? 10
      const isOtherRadix = radix >= 2 && radix <= 36 && radix !== 10
      return isOtherRadix && !context.rangeOf(owner).hasFractions ? "wholeInRadix" : name
    }
    case "stringReplace":
      return isPlainText(context, args[1]) ? "replacePlain" : name
    case "stringReplaceAll":
      return isPlainText(context, args[1]) ? "replaceAllPlain" : name
    case "bufferSet":
      return context.kindsOf(args[0]) === Kind.Buffer ? null : name
    default:
      return name
  }
}

function isPlainText({ ts }: Context, node: Expression | undefined): boolean {
  return node !== undefined && ts.isStringLiteralLike(node) && !node.text.includes("$")
}

/** Calls a function of the runtime with the method's owner as its first argument. */
export function callWithOwner(context: Context, name: string, owner: Value, args: Args): Value {
  const { program, ts } = context
  if (!args.some(ts.isSpreadElement)) {
    return context.callRuntime(name, owner, ...args.map((each) => context.emit(each)))
  }
  return context.reusing([owner, program.emitArray(args)], (owner, list) =>
    callWithList(context, name, owner(), list),
  )
}

function callWithList(context: Context, name: string, owner: Value, list: () => Value): Value {
  const { program, literal } = context
  program.writer.emitCall(context.member(list(), "insert"), literal(0), literal(1))
  program.writer.emitStmt(Op.StoreIndex, list(), literal(0), owner)
  program.writer.emitStmt(Op.CallWithArray, runtimeFunction(program, name), list())
  return program.retVal()
}

/** For an owner whose type does not say which method is meant. */
function callByKind(
  context: Context,
  { expression, name }: PropertyAccessExpression,
  args: Args,
  choices: [TestedKind, string][],
): Value {
  const { program, ts } = context
  const isSpread = args.some(ts.isSpreadElement)
  const owner = context.emit(expression)
  const values = isSpread ? [program.emitArray(args)] : args.map((each) => context.emit(each))
  program.markMethodUsed(`*${name.text}`)
  return context.reusing([owner, ...values], (owner, ...given) => {
    const ours = (name: string): Value =>
      isSpread
        ? callWithList(context, name, owner(), given[0])
        : context.callRuntime(name, owner(), ...given.map((read) => read()))
    const its = (): Value => {
      const method = context.member(owner(), name.text)
      if (!isSpread) return context.call(method, ...given.map((read) => read()))
      program.writer.emitStmt(Op.CallWithArray, method, given[0]())
      return program.retVal()
    }
    const choose = ([first, ...rest]: typeof choices): Value =>
      first
        ? context.choose(
            context.is(first[0], owner()),
            () => ours(first[1]),
            () => choose(rest),
          )
        : its()
    return choose(choices)
  })
}

/** The VM copies from the start on, which spoils bytes that it has yet to read. */
function blitWithin(context: Context, owner: Expression, args: Args): Value {
  const values = [owner, ...args].map((each) => context.emit(each))
  return context.reusing(values, (bytes, offset, source, ...rest) => {
    const safe = context.choose(
      context.op(Op.Equal, bytes(), source()),
      () => context.callRuntime("copyOfBytes", source()),
      source,
    )
    return context.call(
      context.member(bytes(), "blitAt"),
      offset(),
      safe,
      ...rest.map((read) => read()),
    )
  })
}

/** Methods that every object has, or that DeviceScript declares and gets wrong. */
function specialCall(
  context: Context,
  callee: PropertyAccessExpression,
  args: Args,
): Value | undefined {
  const owner = callee.expression
  const kinds = (): Kind => context.kindsOf(owner)
  // The runtime's own calls of toString are meant for the object's.
  const isInherited = (): boolean =>
    !isLibrary(callee) &&
    (context.isAdded(callee) || (isAuthors(callee) && !context.symbolOf(callee)))
  switch (callee.name.text) {
    case "toString":
      return args.length === 0 && isInherited() ? textOf(context, owner) : undefined
    case "hasOwnProperty":
      if (!isInherited()) return undefined
      return callWithOwner(context, "objectHasOwn", context.emit(owner), args)
    case "transposed":
      if (context.isOwn(callee) || !context.hasMember(owner, "bpp")) return undefined
      return context.callRuntime("imageTransposed", context.emit(owner))
    case "blitAt": {
      const mayOverlap = args.length === 4 && context.kindsOf(args[1]) & Kind.Buffer
      const isCorrected = mayOverlap && isAuthors(callee) && kinds() === Kind.Buffer
      return isCorrected ? blitWithin(context, owner, args) : undefined
    }
    case "setLength":
      if (kinds() !== Kind.Buffer) return undefined
      return refuse(callee, "A Buffer's length cannot change. Use bytes.slice(0, length).")
    default:
      return undefined
  }
}

export function methodCall(context: Context, call: CallExpression): Value | undefined {
  const { ts } = context
  const { expression: callee, arguments: args } = call
  if (!ts.isPropertyAccessExpression(callee) || call.questionDotToken) return undefined
  const owner = callee.expression
  if (owner.kind === ts.SyntaxKind.SuperKeyword) return undefined
  const special = specialCall(context, callee, args)
  if (special) return special

  const offered = [...PREFIXES]
    .map(([kind, prefix]): [Kind, string] => [kind, named(prefix, callee.name.text)])
    .filter(([, name]) => context.inRuntime(name))
  if (offered.length === 0 || isLibrary(call)) return undefined
  if (!(isAuthors(call) || context.isAdded(callee))) return undefined
  const kinds = context.kindsOf(owner)
  const only = offered.find(([kind]) => kind === kinds)
  if (only) {
    if (context.isOwn(callee)) return undefined
    const name = args.some(ts.isSpreadElement) ? only[1] : shortcut(context, only[1], owner, args)
    return name === null ? undefined : callWithOwner(context, name, context.emit(owner), args)
  }
  const choices = offered.filter(([kind]) => kind & kinds && kind !== Kind.Buffer)
  if (choices.length === 0) return undefined
  return callByKind(context, callee, args, choices as [TestedKind, string][])
}

/** The runtime's methods are in no object, and so cannot be taken from one. */
export function refuseLooseMethod(context: Context, node: PropertyAccessExpression): void {
  const name = node.name.text
  const isOffered = [...PREFIXES.values()].some((prefix) => context.inRuntime(named(prefix, name)))
  if (!isOffered || !context.isAdded(node)) return
  if (!PREFIXES.has(context.kindsOf(node.expression))) return
  refuse(
    node,
    `${name} can only be called here. Write a function that calls it: (x) => x.${name}().`,
  )
}
