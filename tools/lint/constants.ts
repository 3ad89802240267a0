import ts from "typescript"
import type { Flows } from "./flows"

const OPERATIONS: Record<string, ((a: number, b: number) => number) | undefined> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "**": (a, b) => a ** b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  ">>>": (a, b) => a >>> b,
}

/** The value of an expression of literals and constants, so that `SCREEN_WIDTH / 2` is no fraction. */
export function constantValue(node: ts.Node, flows: Flows): number | undefined {
  if (ts.isNumericLiteral(node)) return Number(node.text)
  if (ts.isParenthesizedExpression(node)) return constantValue(node.expression, flows)
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken) {
    const value = constantValue(node.operand, flows)
    return value && -value
  }
  if (ts.isBinaryExpression(node)) {
    const operation = OPERATIONS[node.operatorToken.getText()]
    const left = operation && constantValue(node.left, flows)
    const right = left === undefined ? undefined : constantValue(node.right, flows)
    return left === undefined || right === undefined ? undefined : operation?.(left, right)
  }
  const slot = ts.isIdentifier(node) ? flows.slotOf(node) : undefined
  if (!slot || !ts.isVariableDeclaration(slot) || !slot.initializer) return undefined
  // A constant that is made from itself does not compile, but must not hang the lint.
  const isEarlier = slot.getSourceFile() !== node.getSourceFile() || slot.end <= node.pos
  const isConstant = isEarlier && slot.parent.flags & ts.NodeFlags.Const
  return isConstant ? constantValue(slot.initializer, flows) : undefined
}
