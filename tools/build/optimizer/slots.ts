// Gives each variable a slot in its function's frame. A slot is 8 bytes of heap, so they are shared.
import type { Func, InlinedCall, Place, Statement, Variable } from "./code"
import { lifetimesOf } from "./flow"

export function assignSlots(func: Func): void {
  // The function's own variables keep a slot each, so that a debugger can always show them.
  const own = [...func.parameters, ...func.locals]
  own.forEach((variable, slot) => (variable.slot = slot))

  const shared: Set<Statement>[] = []
  for (const [variable, span] of spansOf(func, new Set(own))) {
    let slot = shared.findIndex((taken) => span.every((each) => !taken.has(each)))
    if (slot < 0) slot = shared.push(new Set()) - 1
    for (const each of span) shared[slot].add(each)
    variable.slot = own.length + slot
  }
  func.slots = own.length + shared.length
}

/** For each other variable, the statements after which its slot must hold it. */
function spansOf(func: Func, own: Set<Variable>): Map<Variable, Statement[]> {
  const byCall = new Map<InlinedCall, Statement[]>()
  const note = (place: Place, statement: Statement): void => {
    for (let { call } = place; call; call = call.at.call) {
      if (!byCall.has(call)) byCall.set(call, [])
      byCall.get(call)!.push(statement)
    }
  }
  for (const statement of func.body) {
    note(statement.place, statement)
    for (const { place } of statement.stops)
      note(place, func.body[statement.index - 1] ?? statement)
  }

  const spans = new Map<Variable, Statement[]>()
  const needsSlot = (variable: Variable): boolean =>
    variable.kind === "temporary" ||
    (variable.kind === "local" && !variable.isCaptured && !own.has(variable))
  for (const { variable, writes, liveAfter } of lifetimesOf(func, needsSlot)) {
    // A debugger can show a variable of an inlined call for as long as that call runs.
    const span = spans.get(variable) ?? [...((variable.call && byCall.get(variable.call)) ?? [])]
    spans.set(variable, [...span, ...writes, ...liveAfter])
  }
  return spans
}
