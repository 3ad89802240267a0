import ts from "typescript"
import { constantValue } from "./constants"
import { Flows, isAssignment, parameterAt, resultsOf, type Slot } from "./flows"

/** What each parameter was given by the calls that are being followed. */
type Arguments = Map<Slot, { values: ts.Expression[]; outer: Arguments }>

type Found = ts.Node | undefined

const MAKES_FRACTIONS =
  /^(Math\.(random|sqrt|cbrt|exp|log\w*|a?(sin|cos|tan)\w*|hypot|map|PI|E|L\w+|SQRT\w+)|(\w+\.)?(millis|parseFloat)|Infinity)$/
const KEEPS_ARGUMENTS = /^Math\.(abs|min|max|pow|constrain)$/
const KEEPS_ITEMS = ["pop", "shift", "at", "find", "findLast", "slice", "filter", "sort"]
const KEEPS_OPERANDS = ["+", "-", "*", "&&", "||", "??"]
/** Deeper calls, recursion among them, are judged by all that their parameters are ever given. */
const MAX_CALL_DEPTH = 4

const flowsByProgram = new WeakMap<ts.Program, Flows>()

/**
 * Where a number that is no int32 may come from to be an expression's value, or undefined if none
 * can. It is followed through variables, fields, arrays, arguments and results, across files.
 */
export function fractionBehind(start: ts.Node, program: ts.Program): Found {
  const flows = flowsByProgram.get(program) ?? new Flows(program)
  flowsByProgram.set(program, flows)
  const noArguments: Arguments = new Map()
  const depths = new Map<Arguments, number>()
  const seen = new Map<Arguments, Set<ts.Node>>()

  function first<T>(items: readonly T[], search: (item: T) => Found): Found {
    for (const item of items) {
      const found = search(item)
      if (found) return found
    }
    return undefined
  }

  function inAny(nodes: readonly ts.Node[], given: Arguments): Found {
    return first(nodes, (node) => inValue(node, given))
  }

  function inSlot(slot: Slot | undefined, given: Arguments): Found {
    if (!slot) return undefined
    // A field or a module's variable outlives the call that is being followed.
    const isLocal = ts.findAncestor(slot, ts.isFunctionLike) !== undefined
    const scope = isLocal ? given : noArguments
    const visited = seen.get(scope) ?? new Set()
    if (visited.has(slot)) return undefined
    seen.set(scope, visited.add(slot))

    const bound = scope.get(slot)
    return (
      (bound && inAny(bound.values, bound.outer)) ??
      inAny(resultsOf(slot), scope) ??
      first(flows.into(slot), (inflow) => {
        if ("slot" in inflow) return inSlot(inflow.slot, scope)
        const isOtherCall = bound && isArgument(inflow.value)
        return isOtherCall ? undefined : inValue(inflow.value, scope)
      })
    )
  }

  function inValue(node: ts.Node, given: Arguments): Found {
    const constant = ts.isIdentifier(node) ? undefined : constantValue(node, flows)
    if (constant !== undefined) return constant === (constant | 0) ? undefined : node
    if (ts.isBinaryExpression(node)) return inOperation(node, given)
    if (ts.isCallExpression(node)) return inCall(node, given)
    if (ts.isConditionalExpression(node)) return inAny([node.whenTrue, node.whenFalse], given)
    if (ts.isArrayLiteralExpression(node)) return inAny(node.elements, given)
    if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
      const cleans = [ts.SyntaxKind.TildeToken, ts.SyntaxKind.ExclamationToken]
      return cleans.includes(node.operator) ? undefined : inValue(node.operand, given)
    }
    if (ts.isFunctionLike(node)) return inSlot(node, given)
    if (isWrapper(node)) return inValue(node.expression, given)
    if (ts.isElementAccessExpression(node) && !ts.isStringLiteralLike(node.argumentExpression)) {
      return inValue(node.expression, given)
    }
    if (MAKES_FRACTIONS.test(node.getText())) return node
    return inSlot(flows.slotOf(node), given)
  }

  function inOperation(node: ts.BinaryExpression, given: Arguments): Found {
    const text = node.operatorToken.getText()
    const operator = isAssignment(node) ? text.slice(0, -1) : text
    if (operator === "/" || (operator === ">>>" && node.right.getText() === "0")) return node
    if (operator === "**" && node.right.getText().startsWith("-")) return node
    if (operator === "" || operator === ",") return inValue(node.right, given)
    const keeps = operator === "**" || KEEPS_OPERANDS.includes(operator)
    return keeps ? inAny([node.left, node.right], given) : undefined
  }

  function inCall(call: ts.CallExpression, given: Arguments): Found {
    const name = call.expression.getText()
    if (MAKES_FRACTIONS.test(name)) return call
    if (KEEPS_ARGUMENTS.test(name)) return inAny(call.arguments, given)
    const callee = flows.calleeOf(call)
    if (callee) return inSlot(callee, argumentsOf(call, callee, given))
    if (!ts.isPropertyAccessExpression(call.expression)) return undefined

    const { expression: array, name: method } = call.expression
    if (KEEPS_ITEMS.includes(method.text)) return inValue(array, given)
    if (method.text === "reduce") return inAny([array, ...call.arguments], given)
    return method.text === "map" ? inAny(call.arguments, given) : undefined
  }

  /** So that `clamp(0.5)` in one place does not make `clamp(2)` a fraction in another. */
  function argumentsOf(
    call: ts.CallExpression,
    callee: ts.SignatureDeclaration,
    outer: Arguments,
  ): Arguments {
    const depth = (depths.get(outer) ?? 0) + 1
    if (depth > MAX_CALL_DEPTH || !callee.parameters.length) return noArguments
    const given: Arguments = new Map()
    for (const parameter of callee.parameters) {
      const values = call.arguments.filter((_, index) => parameterAt(callee, index) === parameter)
      given.set(parameter, { values, outer })
    }
    depths.set(given, depth)
    return given
  }

  return inValue(start, noArguments)
}

function isArgument(node: ts.Node): boolean {
  return ts.isCallOrNewExpression(node.parent)
}

function isWrapper(node: ts.Node): node is ts.Node & { expression: ts.Expression } {
  return [
    ts.isParenthesizedExpression,
    ts.isAssertionExpression,
    ts.isAwaitExpression,
    ts.isSpreadElement,
  ].some((is) => is(node))
}
