// What the library's lowerings know of one compilation, and the pieces of code that they share.
import type { Expression, Node, SourceFile } from "typescript-4"
import { Op } from "../../optimizer/ops"
import type { CachedValue, Internals, Program, Value } from "../../patches/internals"
import { call, getField, perProgram } from "../emitter"
import { isAuthors, originOf } from "../origins"
import { callRuntime } from "../runtime"
import { Flow } from "./flow"
import { ANY, type Range } from "./range"
import { Kind, Types } from "./types"

/** What Op.TypeNumber gives. */
const TYPE_NUMBERS = { [Kind.Number]: 1, [Kind.Array]: 3, [Kind.String]: 9 }
export type TestedKind = keyof typeof TYPE_NUMBERS

const MATH_OBJECT = 0

export class Context extends Types {
  readonly literal: Internals["literal"]
  private flow?: Flow
  private runtimeNames?: Set<string>

  constructor(readonly program: Program) {
    super(program.internals.ts, program.checker)
    this.literal = program.internals.literal
  }

  rangeOf(node: Expression): Range {
    return isAuthors(node) ? this.followed().rangeOf(node) : ANY
  }

  itemRange(node: Node): Range {
    return isAuthors(node) ? this.followed().items() : ANY
  }

  /** Whether the text of any author's file matches. */
  mentions(pattern: RegExp): boolean {
    return this.authorsFiles().some(({ text }) => pattern.test(text))
  }

  inRuntime(name: string): boolean {
    this.runtimeNames ??= new Set(
      this.program.functions
        .filter(({ definition }) => originOf(definition) === "runtime")
        .map((each) => each.getName()),
    )
    return this.runtimeNames.has(name)
  }

  emit(node: Expression): Value {
    return this.program.emitExpr(node)
  }

  op(op: Op, ...operands: Value[]): Value {
    return this.program.writer.emitExpr(op, ...operands)
  }

  text(text: string): Value {
    return this.program.writer.emitString(text)
  }

  member(object: Value, name: string): Value {
    return getField(this.program, object, name)
  }

  call(callee: Value, ...args: Value[]): Value {
    return call(this.program, callee, ...args)
  }

  callRuntime(name: string, ...args: Value[]): Value {
    return callRuntime(this.program, name, ...args)
  }

  /** Calls one of the VM's own functions of Math. */
  callNative(name: string, ...args: Value[]): Value {
    return this.call(this.member(this.program.writer.emitBuiltInObject(MATH_OBJECT), name), ...args)
  }

  /** Lets `use` read each value as often as it likes. */
  reusing(values: Value[], use: (...readers: (() => Value)[]) => Value): Value {
    const kept = values.map((value): CachedValue => this.program.writer.cacheValue(value))
    const result = use(...kept.map((each) => () => each.emit()))
    for (const each of kept) each.free()
    return result
  }

  /** `condition ? yes : no`. */
  choose(condition: Value, yes: () => Value, no: () => Value): Value {
    const { writer } = this.program
    let result!: CachedValue
    writer.emitIfAndPop(
      condition,
      () => (result = writer.cacheValue(yes(), true)),
      () => result.store(no()),
    )
    return result.finalEmit()
  }

  is(kind: TestedKind, value: Value): Value {
    return this.op(Op.Equal, this.op(Op.TypeNumber, value), this.literal(TYPE_NUMBERS[kind]))
  }

  isInt32(read: () => Value): Value {
    return this.op(Op.Equal, this.op(Op.ToInteger, read()), read())
  }

  all(tests: Value[]): Value {
    return tests.reduce((a, b) => this.op(Op.BitAnd, a, b))
  }

  private followed(): Flow {
    return (this.flow ??= new Flow(this, this.authorsFiles()))
  }

  private authorsFiles(): SourceFile[] {
    return this.program.tree.getSourceFiles().filter(isAuthors)
  }
}

export const contextOf = perProgram((program) => new Context(program))
