// A generator's variables stay in its own frame, and its body becomes an inner function. That function
// returns at each `yield`, and is called again with the number of the `yield` to go on from.
import type * as TypeScript from "typescript-4"
import type { Node } from "typescript-4"
import { Op } from "../optimizer/ops"
import type { Internals, Label, Procedure, Program, Value, Variable } from "../patches/internals"
import { call, getField, innerFunction, override, refuse, setField } from "./emitter"
import { callRuntime } from "./runtime"

/** The inner function's parameters, which `RunningGenerator` in src/runtime gives, and where it can go on. */
interface Body {
  generator: Variable
  sent: Variable
  places: Label[]
}

const bodies = new WeakMap<Procedure, Body>()

export function lowerGenerators(internals: Internals): void {
  const { ts, literal } = internals

  override(internals, "emitFunctionBody", (program, usual, node, proc) => {
    if (!node.asteriskToken || !node.body) return usual()
    if (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async)
      refuse(node, "A generator cannot be async. Await in the loop that uses it.")
    const declare = (each: Node): void => {
      if (ts.isVariableDeclaration(each)) program.assignVariableCells(each)
      if (ts.isFunctionDeclaration(each)) program.assignCellsToStmt(each)
      if (!ts.isFunctionLike(each) && !ts.isClassLike(each)) ts.forEachChild(each, declare)
    }
    declare(node.body)
    const resume = innerFunction(program, node, proc.name, (inner) =>
      emitBody(program, node.body as TypeScript.Block, inner),
    )
    program.writer.emitStmt(Op.Return, callRuntime(program, "RunningGenerator", resume))
    program.finalizeProc(proc)
  })

  override(internals, "emitExpr", (program, usual, node) => {
    if (!ts.isYieldExpression(node)) return usual()
    if (program.proc.loopStack.some(({ tryBlock }) => tryBlock))
      refuse(
        node,
        "A `yield` cannot be inside `try`. Keep the value in a variable, and yield it after.",
      )
    const value = node.expression ? program.emitExpr(node.expression) : literal(undefined)
    return node.asteriskToken ? emitYieldAll(program, value) : emitYield(program, value)
  })
}

function emitBody(program: Program, block: TypeScript.Block, proc: Procedure): void {
  const { writer } = program
  const { literal } = program.internals
  const [generator, place, sent] = ["generator", "place", "sent"].map((name) =>
    program.addParameter(proc, name),
  )
  const [dispatch, start] = [writer.mkLabel("dispatch"), writer.mkLabel("start")]
  const places = [start]
  bodies.set(proc, { generator, sent, places })
  writer.emitJump(dispatch)
  writer.emitLabel(start)
  program.emitStmt(block)
  writer.emitStmt(Op.Return, literal(undefined))
  program.finishRetVal()

  writer.emitLabel(dispatch)
  for (let at = places.length - 1; at > 0; at--)
    writer.emitJumpIfFalse(
      places[at],
      writer.emitExpr(Op.NotEqual, place.emit(writer), literal(at)),
    )
  writer.emitJump(start)
}

function emitYield(program: Program, value: Value): Value {
  const { writer } = program
  const { generator, sent, places } = bodies.get(program.proc)!
  // This store also puts whatever is half worked out in temporaries. The generator keeps those meanwhile.
  const result = writer.cacheValue(value, true)
  const temporaries = writer.cachedValues.filter((each) => each && each !== result)
  temporaries.forEach((each, at) =>
    setField(program, generator.emit(writer), `${at}`, each!.emit()),
  )
  setField(program, generator.emit(writer), "place", program.internals.literal(places.length))
  writer.emitStmt(Op.Return, result.finalEmit())

  places.push(writer.mkLabel("resume"))
  writer.emitLabel(places.at(-1)!)
  temporaries.forEach((each, at) => each!.store(getField(program, generator.emit(writer), `${at}`)))
  return sent.emit(writer)
}

function emitYieldAll(program: Program, iterable: Value): Value {
  const { writer } = program
  const iterator = writer.cacheValue(callRuntime(program, "iteratorOf", iterable), true)
  const held = writer.cacheValue(program.internals.literal(undefined), true)
  const [top, end] = [writer.mkLabel("top"), writer.mkLabel("end")]
  writer.emitLabel(top)
  held.store(call(program, getField(program, iterator.emit(), "next"), held.emit()))
  writer.emitJumpIfTrue(end, getField(program, held.emit(), "done"))
  held.store(emitYield(program, getField(program, held.emit(), "value")))
  writer.emitJump(top)
  writer.emitLabel(end)
  iterator.free()
  return getField(program, held.finalEmit(), "value")
}
