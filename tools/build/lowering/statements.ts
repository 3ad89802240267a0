// Every kind of loop, labels, and the scopes of `switch` and `catch`.
import type * as TypeScript from "typescript-4"
import { Op } from "../optimizer/ops"
import type { Internals, Label, LoopLabels, Program, Value } from "../patches/internals"
import { changed, getField, override, refuse } from "./emitter"
import { sequenceAt } from "./iteration"
import { boxedIn, renewBoxes } from "./loop-variables"
import { isAuthors } from "./origins"
import { assignTo } from "./patterns"
import { callRuntime } from "./runtime"

export function lowerStatements(internals: Internals): void {
  const { ts } = internals

  override(internals, "emitStmt", (program, usual, node) => {
    if (ts.isDoStatement(node)) {
      emitLoop(program, node, {
        step: (end) =>
          program.withLocation(node.expression, (writer) =>
            writer.emitJumpIfFalse(end, program.emitExpr(node.expression)),
          ),
      })
    } else if (ts.isLabeledStatement(node)) {
      const breakLbl = program.writer.mkLabel("label")
      within(program, { label: node.label.text, end: breakLbl }, node.statement)
      program.writer.emitLabel(breakLbl)
    } else usual()
  })

  override(internals, "emitForStatement", (program, usual, node) => {
    const { initializer, condition, incrementor } = node
    if (!boxedIn(program, node).length) return usual()
    const list = initializer as TypeScript.VariableDeclarationList
    list.declarations.forEach(program.assignVariableCells, program)
    renewBoxes(program, node)
    program.emitVariableDeclarationList(list)
    emitLoop(program, node, {
      test: (end) => condition && program.writer.emitJumpIfFalse(end, program.emitExpr(condition)),
      step() {
        renewBoxes(program, node, true)
        if (incrementor) program.emitIgnoredExpression(incrementor)
      },
    })
  })

  override(internals, "emitForInOrOfStatement", (program, usual, node) => {
    const { initializer } = node
    const isPlain =
      ts.isVariableDeclarationList(initializer) &&
      ts.isIdentifier(initializer.declarations[0].name) &&
      !boxedIn(program, node).length &&
      (ts.isForInStatement(node)
        ? !isAuthors(node)
        : !node.awaitModifier && sequenceAt(program, node.expression) !== "other")
    if (isPlain) usual()
    else emitForEach(program, node)
  })

  override(internals, "emitBreakContStatement", (program, _, node) => {
    const stack = program.proc.loopStack
    const isBreak = ts.isBreakStatement(node)
    const labelled = stack.findLastIndex(({ label }) => label && label === node.label?.text)
    const index = !node.label
      ? stack.findLastIndex((each) => (isBreak ? each.breakLbl : each.continueLbl))
      : stack.findIndex((each, at) => at >= labelled && (isBreak || each.continueLbl))
    if (index < 0) refuse(node, "There is no loop around this.")
    const { end, breakLbl, continueLbl } = stack[index]
    const left = stack.slice(isBreak ? index : index + 1)
    closeAll(left)
    const tries = left.filter(({ tryBlock }) => tryBlock).length
    program.writer.emitThrowJmp((isBreak ? (end ?? breakLbl) : continueLbl)!, tries)
  })
  override(internals, "emitReturnStatement", (program, usual) => {
    closeAll(program.proc.loopStack)
    usual()
  })

  override(internals, "emitSwitchStatement", (program, usual, node) => {
    const { caseBlock } = node
    const statements = caseBlock.clauses.flatMap((clause) => clause.statements)
    statements.forEach(program.assignCellsToStmt, program)
    renewBoxes(program, caseBlock)
    const functions = statements.filter(ts.isFunctionDeclaration)
    if (!functions.length) return usual()
    functions.forEach(program.emitStmt, program)
    const clauses = caseBlock.clauses.map((clause) =>
      changed(clause, {
        statements: clause.statements.filter((each) => !ts.isFunctionDeclaration(each)),
      }),
    )
    usual(changed(node, { caseBlock: { clauses } }))
  })

  // The thrown value is still the result as the `catch` block starts.
  const isSpecial = (program: Program, clause: TypeScript.CatchClause): boolean =>
    !!clause.variableDeclaration &&
    (!ts.isIdentifier(clause.variableDeclaration.name) || boxedIn(program, clause).length > 0)
  override(internals, "emitTryCatchStatement", (program, usual, node) => {
    const clause = node.catchClause
    if (!clause || !isSpecial(program, clause)) return usual()
    usual(changed(node, { catchClause: { block: clause.block } }))
  })
  override(internals, "emitBlock", (program, usual, { parent }) => {
    if (ts.isCatchClause(parent) && isSpecial(program, parent)) {
      const thrown = program.retVal()
      program.assignVariableCells(parent.variableDeclaration!)
      renewBoxes(program, parent)
      assignTo(program, parent.variableDeclaration!.name, thrown)
    }
    usual()
  })
}

function closeAll(left: LoopLabels[]): void {
  for (const { close } of [...left].reverse()) close?.()
}

function within(program: Program, labels: LoopLabels, body: TypeScript.Statement): void {
  program.proc.loopStack.push(labels)
  program.emitStmt(body)
  program.proc.loopStack.pop()
}

/** What is written before and after a loop's body. Either may jump to the loop's end. */
interface LoopParts {
  test?(end: Label, next: Label): void
  step(end: Label): void
  close?(): void
}

function emitLoop(program: Program, node: TypeScript.IterationStatement, parts: LoopParts): void {
  const { writer } = program
  const [top, continueLbl, breakLbl] = ["top", "next", "end"].map((name) => writer.mkLabel(name))
  writer.emitLabel(top)
  parts.test?.(breakLbl, continueLbl)
  within(program, { continueLbl, breakLbl, close: parts.close }, node.statement)
  writer.emitLabel(continueLbl)
  parts.step(breakLbl)
  writer.emitJump(top)
  writer.emitLabel(breakLbl)
}

/** Goes through a list by index. For an iterator, that is a list of one which `refill` fills again. */
function emitForEach(program: Program, node: TypeScript.ForInOrOfStatement): void {
  const { writer } = program
  const { ts, literal } = program.internals
  const { initializer, expression } = node
  const isOf = ts.isForOfStatement(node)
  if (isOf && node.awaitModifier) refuse(node, "There is no `for await`. Await inside the loop.")
  const mayBeIterator = isOf && sequenceAt(program, expression) === "other"
  let items = program.emitExpr(expression)
  const source = mayBeIterator && writer.cacheValue(callRuntime(program, "sourceOf", items), true)
  if (source) items = callRuntime(program, "cursorOf", source.emit())
  // A key that is deleted before its turn gets none.
  const mayLoseKeys = !isOf && /\bdelete\b/.test(node.statement.getText())
  const object = mayLoseKeys && writer.cacheValue(items, true)
  if (!isOf) items = callRuntime(program, "keysOf", object ? object.emit() : items)
  const list = writer.cacheValue(items, true)
  const index = writer.cacheValue(literal(0), true)
  const declaration = ts.isVariableDeclarationList(initializer) && initializer.declarations[0]
  if (declaration) program.assignVariableCells(declaration)

  const hasMore = (): Value =>
    writer.emitExpr(Op.Less, index.emit(), getField(program, list.emit(), "length"))
  emitLoop(program, node, {
    test(end, next) {
      if (!source) writer.emitJumpIfFalse(end, hasMore())
      else {
        writer.emitIfAndPop(writer.emitExpr(Op.Not, hasMore()), () => {
          writer.emitJumpIfFalse(end, callRuntime(program, "refill", list.emit(), source.emit()))
          index.store(literal(0))
        })
      }
      const item = (): Value => writer.emitIndex(list.emit(), index.emit())
      if (object)
        writer.emitJumpIfFalse(next, callRuntime(program, "isKeyIn", item(), object.emit()))
      renewBoxes(program, node)
      const target = declaration ? declaration.name : (initializer as TypeScript.Expression)
      assignTo(program, target, item())
    },
    step: () => index.store(writer.emitExpr(Op.Add, index.emit(), literal(1))),
    close: () => source && program.ignore(callRuntime(program, "closeSource", source.emit())),
  })
  for (const each of [source, object, list, index]) if (each) each.free()
}
