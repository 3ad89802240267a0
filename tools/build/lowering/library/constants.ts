import type { Node } from "typescript-4"
import type { Types } from "./types"

const OPERATIONS: Record<string, ((a: number, b: number) => number) | undefined> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "**": (a, b) => a ** b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
}

/** The VM has no subnormal numbers, so its smallest is the smallest normal one. */
export const NUMBER_CONSTANTS = new Map<string, number>([
  ["EPSILON", Number.EPSILON],
  ["MAX_SAFE_INTEGER", Number.MAX_SAFE_INTEGER],
  ["MIN_SAFE_INTEGER", Number.MIN_SAFE_INTEGER],
  ["MAX_VALUE", Number.MAX_VALUE],
  ["MIN_VALUE", 2 ** -1022],
  ["NaN", NaN],
  ["NEGATIVE_INFINITY", -Infinity],
  ["POSITIVE_INFINITY", Infinity],
])

/**
 * The value of an expression of literals and constants, so that `(WIDTH - 4) / 2` is no fraction.
 * The compiler's own folding cannot be asked ahead of time, since it remembers a "no".
 */
export function constantValue(types: Types, node: Node, outer: Node[] = []): number | undefined {
  const { ts } = types
  const valueOf = (part: Node): number | undefined => constantValue(types, part, [...outer, node])
  if (outer.includes(node)) return undefined
  if (ts.isNumericLiteral(node)) return Number(node.text)
  if (ts.isParenthesizedExpression(node)) return valueOf(node.expression)
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken) {
    const value = valueOf(node.operand)
    return value && -value
  }
  if (ts.isBinaryExpression(node)) {
    const operation = OPERATIONS[types.operatorOf(node)]
    const right = operation && valueOf(node.right)
    const left = right === undefined ? undefined : valueOf(node.left)
    return left === undefined || right === undefined ? undefined : operation?.(left, right)
  }
  if (!ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return undefined
  const global = types.globalName(node)
  if (global === "Infinity" || global === "NaN") return Number(global)
  if (global?.startsWith("Number.")) return NUMBER_CONSTANTS.get(global.slice("Number.".length))
  const declaration = types.declarationOf(node)
  if (declaration && ts.isEnumMember(declaration)) {
    const value = types.checker.getConstantValue(declaration)
    return typeof value === "number" ? value : undefined
  }
  const initializer = types.constantInitializer(node)
  return initializer && valueOf(initializer)
}
