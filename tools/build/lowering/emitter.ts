// What every lowering needs of the compiler's emitter.
import type { Expression, Node } from "typescript-4"
import { Op } from "../optimizer/ops"
import type { Internals, Procedure, Program, Value } from "../patches/internals"

type Methods = {
  [
    Name in keyof Program as Program[Name] extends (...args: never[]) => unknown ? Name : never
  ]: Extract<Program[Name], (...args: never[]) => unknown>
}

/** Replaces a method of the emitter. `usual` does what it did before, by default with the same arguments. */
export function override<Name extends keyof Methods>(
  { Program }: Internals,
  name: Name,
  replacement: (
    program: Program,
    usual: (...args: Parameters<Methods[Name]> | []) => ReturnType<Methods[Name]>,
    ...args: Parameters<Methods[Name]>
  ) => ReturnType<Methods[Name]>,
): void {
  const before = Program.prototype[name] as (...args: unknown[]) => ReturnType<Methods[Name]>
  Object.assign(Program.prototype, {
    [name](this: Program, ...args: Parameters<Methods[Name]>) {
      return replacement(
        this,
        (...others) => before.apply(this, others.length ? others : args),
        ...args,
      )
    },
  })
}

/** Something that each compilation has one of, made when it is first asked for. */
export function perProgram<State>(make: (program: Program) => State): (program: Program) => State {
  const states = new WeakMap<Program, State>()
  return (program) => {
    if (!states.has(program)) states.set(program, make(program))
    return states.get(program)!
  }
}

/** Fails the build, and says what to write instead. The emitter goes on, to find what else is wrong. */
export function refuse(node: Node, advice: string): never {
  throw Object.assign(new Error(advice), { sourceNode: node })
}

const WARNING = 0

/** Every command that builds shows this, with the node's file and line. */
export function warn(program: Program, node: Node, advice: string): void {
  program.reportError(node, advice, WARNING)
}

/** An expression without its brackets, `as`, `satisfies` and `!`. */
export function bare({ internals: { ts } }: Program, expression: Expression): Expression {
  return ts.skipOuterExpressions(expression)
}

/** The outermost of the brackets, `as`, `satisfies` and `!` around an expression. */
export function wrapped({ internals: { ts } }: Program, expression: Node): Node {
  while (ts.isOuterExpression(expression.parent)) expression = expression.parent
  return expression
}

/** A node with some of its parts changed, for a method of the emitter that could not take them. */
export function changed<Kind extends object>(node: Kind, parts: object): Kind {
  return Object.assign(Object.create(node), parts)
}

export function getField({ writer }: Program, object: Value, key: string): Value {
  return writer.emitIndex(object, writer.emitString(key))
}

export function setField({ writer }: Program, object: Value, key: string, value: Value): void {
  writer.emitStmt(Op.StoreIndex, object, writer.emitString(key), value)
}

export function call(program: Program, callee: Value, ...args: Value[]): Value {
  program.writer.emitCall(callee, ...args)
  return program.retVal()
}

/** Calls one of the functions that the VM has in `Object`. */
export function callObject(program: Program, name: string, ...args: Value[]): Value {
  return call(program, getField(program, program.emitBuiltInConstByName("#Object"), name), ...args)
}

export function newObject(program: Program): Value {
  program.writer.emitStmt(Op.NewObject)
  return program.retVal()
}

/** Adds to the function that runs before all modules, and gives classes their methods. */
export function atStartUp(program: Program, source: Node, write: () => void): void {
  program.withProcedure(program.protoProc, () => program.withLocation(source, write))
}

/**
 * A function that the source does not spell out, inside the current one. Like any inner function it is
 * written later, once the variables around it have their slots.
 */
export function innerFunction(
  program: Program,
  source: Node,
  name: string,
  write: (inner: Procedure) => void,
): Value {
  const inner = new program.internals.Procedure(program, name, source)
  inner.usesClosure = true
  inner.write = () => write(inner)
  program.proc.addNestedProc(inner)
  if (program.proc.parentProc) program.proc.usesClosure = true
  return inner.referenceAsClosure(program.writer)
}
