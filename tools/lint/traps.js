// Code that DeviceScript compiles without a word, and then runs differently from JavaScript.

const math = (name) => `CallExpression[callee.object.name='Math'][callee.property.name=${name}]`
const method = (name) => `CallExpression[callee.property.name=${name}]`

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
  [method("'transposed'")]: "Image.transposed throws. Turn the sprite at build time.",
  "ImportDeclaration[importKind='type'], ImportSpecifier[importKind='type']":
    "`import type` still runs the module. Use a plain import, so that this shows.",
  ":matches(MemberExpression, CallExpression)[optional=true] > :matches(MemberExpression, CallExpression)[optional=true]:matches(.object, .callee)":
    "a?.b?.c throws when a is null. Test a first.",
}

/** Whether an expression can plainly be a number that is no int32. */
function isBeyondInt32(node) {
  if (node.type === "Literal")
    return typeof node.value === "number" && node.value !== (node.value | 0)
  if (node.type === "Identifier") return node.name === "Infinity"
  if (node.type === "CallExpression") {
    return ["millis", "random"].includes((node.callee.property ?? node.callee).name)
  }
  if (node.type !== "BinaryExpression") return false
  if (node.operator === "/" || (node.operator === ">>>" && node.right.value === 0)) return true
  return (
    ["+", "-", "*"].includes(node.operator) &&
    (isBeyondInt32(node.left) || isBeyondInt32(node.right))
  )
}

export const deviceScriptTraps = {
  meta: { type: "problem" },
  create(context) {
    const { program, getTypeAtLocation } = context.sourceCode.parserServices
    const checker = program.getTypeChecker()
    const typeName = (node) =>
      checker.typeToString(checker.getBaseTypeOfLiteralType(getTypeAtLocation(node)))
    const report = (node, message) => context.report({ node, message })

    /** Follows a constant back to what it was made from. */
    const origin = (node) => {
      const reference = context.sourceCode
        .getScope(node)
        .references.find((use) => use.identifier === node)
      const definition = reference?.resolved?.defs[0]
      return (definition?.parent?.kind === "const" && definition.node.init) || node
    }
    const checkTruth = (node) => {
      if (node && isBeyondInt32(origin(node)))
        report(node, "A number that is no int32 is false. Compare it.")
    }

    return {
      ...Object.fromEntries(
        Object.entries(BY_SYNTAX).map(([selector, message]) => [
          selector,
          (node) => report(node, message),
        ]),
      ),
      "IfStatement, WhileStatement, ForStatement, ConditionalExpression": (node) =>
        checkTruth(node.test),
      "UnaryExpression[operator='!']": (node) => checkTruth(node.argument),
      "LogicalExpression[operator!='??']": (node) => checkTruth(node.left),
      "BinaryExpression[operator='%'], AssignmentExpression[operator='%=']"(node) {
        if (
          isBeyondInt32(origin(node.left)) ||
          isBeyondInt32(origin(node.right)) ||
          node.right.value === 0
        ) {
          report(node, "% is right only for int32 operands and a divisor other than 0.")
        }
      },
      "BinaryExpression[operator=/^[<>]=?$/]"(node) {
        if (typeName(node.left) === "string")
          report(node, "Strings have no order: this is always false.")
      },
      "AssignmentExpression > .left[property.name='length'], UpdateExpression > [property.name='length']"(
        node,
      ) {
        if (
          checker.isArrayLikeType(getTypeAtLocation(node.object)) ||
          typeName(node.object).endsWith("]")
        ) {
          report(node, "Setting an array's length corrupts it. Make a new array.")
        }
      },
      [method("'slice'")](node) {
        const isShared = /[\\/]core[\\/]|rules\.ts$/.test(context.filename)
        if (isShared && typeName(node.callee.object) === "Buffer") {
          report(node, "Buffer.slice copies here and shares in Node. Code for both must avoid it.")
        }
      },
    }
  },
}
