// The handheld's own code keeps the VM's ops, which are smaller and quicker, and sometimes differ from
// JavaScript's. In authors' games the build corrects them, and this rule has nothing to say.
import { basename, join } from "node:path"
import type { TSESTree as Tree } from "@typescript-eslint/utils"
import ts from "typescript"
import { isInside } from "../files"
import { fractionBehind } from "./fractions"
import type { LayerSettings } from "./layers"
import { rule, typesOf } from "./rule"

const math = (name: string): string =>
  `CallExpression[callee.object.name='Math'][callee.property.name=${name}]`
const method = (name: string): string => `CallExpression[callee.property.name=${name}]`

const BY_SYNTAX = {
  [`${math("/^(max|min)$/")}:matches([arguments.length!=2], [arguments.0.type='SpreadElement'])`]:
    "Math.max and Math.min see two arguments only. Nest the calls.",
  [math("'log2'")]: "Math.log2 is inexact even for powers of two. Count shifts.",
  [math("'round'")]: "Math.round takes -1.5 to -2. Use Math.floor(x + 0.5).",
  [`${method("'reduce'")}[arguments.length<2]`]: "reduce goes wrong without an initial value.",
  [`${method("'sort'")}[arguments.length=0]`]: "sort() compares as numbers. Pass a comparison.",
  [`${method("'indexOf'")}[arguments.1.operator='-']`]: "indexOf mishandles a negative start.",
  [method("/^to(Upper|Lower)Case$/")]:
    "Changing case corrupts text beyond ASCII. Do it at build time.",
  [method("/^(charAt|charCodeAt)$/")]:
    "Out of range, this differs from JavaScript. Index the text or its bytes.",
}

const PREDICATE = `${method("/^(filter|some|every|find(Last)?(Index)?)$/")} > :function`

export const traps = rule((context, report) => {
  const { src } = context.settings.brick as LayerSettings
  if (!isInside(context.filename, src) || isInside(context.filename, join(src, "runtime")))
    return {}
  const { program, getTypeAtLocation, esTreeNodeToTSNodeMap } = typesOf(context)
  const checker = program.getTypeChecker()
  const typeName = (node: Tree.Node): string =>
    checker.typeToString(checker.getBaseTypeOfLiteralType(getTypeAtLocation(node)))

  /** Says where a number that is no int32 can come from, if an expression can be one. */
  function fractionIn(node: Tree.Node): string | undefined {
    const type = getTypeAtLocation(node)
    const kinds = type.isUnion() ? type.types : [type]
    if (!kinds.some(({ flags }) => flags & (ts.TypeFlags.NumberLike | ts.TypeFlags.Any))) return
    const origin = fractionBehind(esTreeNodeToTSNodeMap.get(node), program)
    if (!origin) return undefined
    const file = origin.getSourceFile()
    const { line } = file.getLineAndCharacterOfPosition(origin.getStart())
    return `This can be a fraction or past 32 bits (see ${basename(file.fileName)}:${line + 1})`
  }

  function checkTruth(node: Tree.Node | null): void {
    if (!node) return
    // The left side of && and || is checked wherever it stands.
    if (node.type === "LogicalExpression" && node.operator !== "??") return checkTruth(node.right)
    const fraction = fractionIn(node)
    if (fraction) report(node, `${fraction}, which the VM takes as false. Compare it: x !== 0.`)
  }

  function checkRemainder(node: Tree.BinaryExpression): void {
    const fraction = fractionIn(node.left) ?? fractionIn(node.right)
    if (fraction) report(node, `${fraction}, and % is right only for int32. Use Math.floor first.`)
    else if (node.right.type === "Literal" && node.right.value === 0) {
      report(node, "x % 0 is 0 here, and NaN in JavaScript.")
    }
  }

  return {
    ...Object.fromEntries(
      Object.entries(BY_SYNTAX).map(([selector, message]) => [
        selector,
        (node: Tree.Node) => report(node, message),
      ]),
    ),
    "IfStatement, WhileStatement, ForStatement, ConditionalExpression": (node: Tree.IfStatement) =>
      checkTruth(node.test),
    "UnaryExpression[operator='!']": (node: Tree.UnaryExpression) => checkTruth(node.argument),
    "LogicalExpression[operator!='??']": (node: Tree.LogicalExpression) => checkTruth(node.left),
    [`${PREDICATE} > :expression.body`]: checkTruth,
    [`${PREDICATE} ReturnStatement`]: (node: Tree.ReturnStatement) => checkTruth(node.argument),
    "BinaryExpression[operator='%'], AssignmentExpression[operator='%=']": checkRemainder,
    "BinaryExpression[operator=/^[<>]=?$/]"(node: Tree.BinaryExpression) {
      if (typeName(node.left) === "string") {
        report(node, "Strings have no order: this is always false.")
      }
    },
    "CallExpression > .callee[property.name='slice']"(node: Tree.MemberExpression) {
      const isShared = /[\\/]core[\\/][^\\/]*$|rules\.ts$/.test(context.filename)
      if (isShared && typeName(node.object) === "Buffer") {
        report(node, "Buffer.slice copies here and shares in Node. Code for both must avoid it.")
      }
    },
  }
})
