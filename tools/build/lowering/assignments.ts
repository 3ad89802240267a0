// Assignment to patterns and to special properties, `??=` and its kin, and the order within `+=`.
import type * as TypeScript from "typescript-4"
import { Op } from "../optimizer/ops"
import type { Internals, Program, Target, Value } from "../patches/internals"
import { bare, override, wrapped } from "./emitter"
import { contextOf } from "./library/context"
import { truthOf } from "./library/truth"
import { isExportOfNamespace } from "./modules"
import { isAuthors } from "./origins"
import { assignElement, assignTo, isPattern } from "./patterns"
import { refuseCopiedStatic, specialProperty } from "./properties"

export function lowerAssignments(internals: Internals): void {
  const { ts, literal } = internals
  const { SyntaxKind: Kind } = ts

  override(internals, "destructDefinition", (program, _, { name }, value) =>
    assignTo(program, name, value),
  )

  override(internals, "emitAssignmentTarget", (program, usual, written) => {
    const node = bare(program, written)
    refuseCopiedStatic(program, node)
    if (isExportOfNamespace(program, node)) return program.emitAssignmentTarget(node.name)
    const target = specialProperty(program, node)?.() ?? usual(node)
    const whole = wrapped(program, node)
    const { parent } = whole
    const isCompound =
      ts.isBinaryExpression(parent) &&
      parent.left === whole &&
      ts.isCompoundAssignment(parent.operatorToken.kind)
    return isCompound && isAuthors(node) ? readFirst(program, target) : target
  })

  override(internals, "emitAssignmentExpression", (program, usual, node) => {
    const left = bare(program, node.left)
    if (isPattern(program, left)) {
      if (program.isIgnored(node) && assignInParallel(program, node)) return literal(undefined)
      return program.emitAssignResult(node, program.emitExpr(node.right), (value) =>
        assignTo(program, left, value),
      )
    }
    refuseCopiedStatic(program, left)
    if (
      left === node.left &&
      !isExportOfNamespace(program, left) &&
      !specialProperty(program, left)
    )
      return usual()
    const target = program.emitAssignmentTarget(left)
    return program.emitAssignResult(node, program.emitExpr(node.right), (value) => {
      target.write(value)
      target.free()
    })
  })

  override(internals, "emitBinaryExpression", (program, usual, node) => {
    const operator = node.operatorToken.kind
    if (!ts.isLogicalOrCoalescingAssignmentOperator(operator)) return usual()
    const { writer } = program
    const target = program.emitAssignmentTarget(node.left)
    const result = writer.cacheValue(target.read(), true)
    const isTrue = (): Value => truthOf(contextOf(program), node.left, result.emit())
    const condition =
      operator === Kind.QuestionQuestionEqualsToken
        ? writer.emitExpr(Op.IsNullish, result.emit())
        : writer.emitExpr(operator === Kind.BarBarEqualsToken ? Op.Not : Op.ToBoolean, isTrue())
    writer.emitIfAndPop(condition, () => {
      result.store(program.emitExpr(node.right))
      target.write(result.emit())
    })
    target.free()
    return result.finalEmit()
  })

  // The compiler reads the property again for the result of `++o.n`, which would run a getter twice.
  override(internals, "emitUnaryExpression", (program, usual, node) => {
    const op = program.mapPostfixOp(node.operator)
    if (!op || !specialProperty(program, bare(program, node.operand))) return usual()
    const target = program.emitAssignmentTarget(node.operand)
    const sum = program.writer.emitExpr(op, target.read(), literal(1))
    return program.emitAssignResult(node, sum, (value) => {
      target.write(value)
      target.free()
    })
  })
}

/** `total += f()` reads `total` before `f` can change it. The compiler reads it after. */
function readFirst(program: Program, target: Target): Target {
  const early = [target.read()]
  return {
    read: () => early.pop() ?? target.read(),
    write: target.write,
    free() {
      early.forEach(program.ignore, program)
      target.free()
    },
  }
}

/** `[a, b] = [b, a]` needs no array. */
function assignInParallel(program: Program, { left, right }: TypeScript.BinaryExpression): boolean {
  const { ts } = program.internals
  const isPlainList = (node: TypeScript.Node): node is TypeScript.ArrayLiteralExpression =>
    ts.isArrayLiteralExpression(node) &&
    !node.elements.some((each) => ts.isSpreadElement(each) || ts.isOmittedExpression(each))
  if (!isPlainList(left) || !isPlainList(right) || left.elements.length !== right.elements.length)
    return false
  const values = right.elements.map((each) =>
    program.writer.cacheValue(program.emitExpr(each), true),
  )
  left.elements.forEach((each, at) =>
    assignElement(program, each as never, () => values[at].finalEmit()),
  )
  return true
}
