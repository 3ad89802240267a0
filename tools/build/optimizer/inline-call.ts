// Replaces one call with a copy of the function's code, and keeps what a debugger needs to show it.
import {
  copyOf,
  type Func,
  type InlinedCall,
  load,
  NO_SLOT,
  type Node,
  node,
  type Place,
  readsOf,
  remove,
  RESULT,
  type Statement,
  statement,
  store,
  type Variable,
} from "./code"
import { isShared } from "./effects"
import { sizeOf } from "./encode"
import { isNeededAt } from "./flow"
import { Op } from "./ops"

export interface Site {
  caller: Func
  call: Statement
}

/** The constants that a debugger can show in a parameter's stead. */
const SHOWN = new Set([Op.Integer, Op.True, Op.False, Op.Null, Op.Undefined, Op.AsciiString])
const LOAD_BYTES = 2

/** Whether an argument can be used in place of its parameter, which then needs no slot. */
export function canStandFor(
  argument: Node | undefined,
  parameter: Variable,
  { body, isDebuggable }: Func,
): boolean {
  if (body.some(({ variable }) => variable === parameter)) return false
  if (!argument) return true
  if (argument.op === Op.LoadLocal || argument.op === Op.LoadGlobal) {
    const variable = argument.variable!
    return (
      (variable.kind !== "temporary" || !isDebuggable) &&
      (!isShared(variable) || !!variable.isConstant)
    )
  }
  const isReadOnce = body.reduce((reads, each) => reads + readsOf(each, parameter), 0) <= 1
  return SHOWN.has(argument.op) && (sizeOf(argument) <= LOAD_BYTES || isReadOnce)
}

export function inlineCall(callee: Func, { caller, call }: Site, toClear: Variable[]): void {
  const at = call.place
  const nothing = (): Node => node(Op.Undefined, at)
  const copier = new Copier({ callee, at, variables: [] }, toClear)
  const before: Statement[] = []
  const set = (variable: Variable, value: Node): Statement =>
    statement(store(copier.variable(variable), value, at))

  callee.parameters.forEach((parameter, index) => {
    const argument = call.operands[index + 1]
    if (canStandFor(argument, parameter, callee))
      copier.arguments.set(parameter, argument ?? nothing())
    else before.push(set(parameter, argument ?? nothing()))
  })
  // A new frame's slots start as undefined, and both `let x` and the debugger rely on that.
  for (const local of callee.locals)
    if (local.startsUndefined || isNeededAt(callee, callee.body[0], local))
      before.push(set(local, nothing()))
  for (const variable of [...callee.parameters, ...callee.locals]) {
    const { symbol } = variable
    if (symbol && callee.isDebuggable)
      copier.call.variables.push({ symbol, value: copier.node(load(variable, at)) })
  }

  const end = statement(node(Op.Removed, at))
  const copies = callee.body.map((each) => copier.statement(each))
  const body = copies.flatMap((copy, index) => {
    const { target } = callee.body[index]
    if (target) copy.target = copies[target.index]
    if (copy.op !== Op.Return) return [copy]
    Object.assign(copy, store(RESULT, copy.operands[0], copy.place))
    return [copy, statement(node(Op.Jump, copy.place), end)]
  })

  remove(call)
  caller.body.splice(
    call.index + 1,
    0,
    ...before,
    ...body,
    end,
    ...toClear.map((variable) => ({ ...set(variable, nothing()), isClear: true })),
  )
  caller.body.forEach((each, index) => (each.index = index))
}

/** Copies a function's code, with variables and places that belong to one call of it. */
class Copier {
  /** The parameters that their arguments stand for. */
  readonly arguments = new Map<Variable, Node>()
  private readonly variables = new Map<Variable, Variable>()
  private readonly places = new Map<Place, Place>()
  private readonly innerCalls = new Map<InlinedCall, InlinedCall>()

  constructor(
    readonly call: InlinedCall,
    private readonly toClear: Variable[],
  ) {}

  statement(original: Statement): Statement {
    const stops = original.stops.map((stop) => ({ ...stop, place: this.place(stop.place) }))
    const { isPure, isClear } = original
    return { ...statement(this.node(original)), stops, isPure, isClear }
  }

  node({ op, operands, number, variable, func, place }: Node): Node {
    const argument = variable && this.arguments.get(variable)
    if (argument) return copyOf(argument)
    return {
      op,
      operands: operands.map((operand) => this.node(operand)),
      number,
      variable: variable && this.variable(variable),
      func,
      place: this.place(place),
    }
  }

  variable(original: Variable): Variable {
    if (original.kind === "global" || original === RESULT) return original
    if (!this.variables.has(original)) {
      const copy: Variable = { ...original, slot: NO_SLOT }
      this.variables.set(original, copy)
      const { isDebuggable, parameters } = this.call.callee
      if (!isDebuggable && parameters.includes(original)) copy.kind = "temporary"
      if (copy.kind === "local") copy.call = this.callFor(original.call)
      // The passes would drop a store to a temporary that nothing reads.
      if (this.toClear.includes(original)) Object.assign(copy, { kind: "local", isCleared: true })
    }
    return this.variables.get(original)!
  }

  private place(original: Place): Place {
    if (!this.places.has(original))
      this.places.set(original, { ...original, call: this.callFor(original.call) })
    return this.places.get(original)!
  }

  /** The calls that were inlined into the function are copied with it. */
  private callFor(original: InlinedCall | undefined): InlinedCall {
    if (!original) return this.call
    if (!this.innerCalls.has(original)) {
      const copy = { ...original }
      this.innerCalls.set(original, copy)
      copy.at = this.place(original.at)
      copy.variables = original.variables.map(({ symbol, value }) => ({
        symbol,
        value: this.node(value),
      }))
    }
    return this.innerCalls.get(original)!
  }
}
