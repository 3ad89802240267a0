// Part of the pass "methods". A class that has no methods left needs no prototype, which would take
// 94 bytes of heap. Its constructor becomes a function that makes a plain object, and can be inlined.
import { contains, type Func, load, type Node, node, RESULT, statement, store, walk } from "./code"
import { calleeOf } from "./effects"
import { tidy } from "./flow"
import { Builtin, Op } from "./ops"

export function makePlainObjects(funcs: Func[]): void {
  if (funcs.some(({ body }) => body.some((each) => contains(each, asksForClass)))) return
  const usedAsValues = new Set<Func | undefined>()
  for (const { body } of funcs) {
    for (const each of body)
      for (const operand of each.operands.slice(calleeOf(each) ? 1 : 0))
        walk(operand, ({ func }) => usedAsValues.add(func))
  }
  for (const func of funcs) {
    if (!func.isConstructor || usedAsValues.has(func)) continue
    if (func.body.every(({ op, operands }) => op !== Op.Return || operands[0].op === Op.Undefined))
      makePlainObject(func)
  }
}

function asksForClass({ op, number }: Node): boolean {
  const isName = op === Op.BuiltinField || op === Op.BuiltinString || op === Op.ObjectField
  return isName && [Builtin.Constructor, Builtin.GetPrototypeOf, Builtin.Proto].includes(number)
}

function makePlainObject(func: Func): void {
  const self = func.parameters.shift()!
  if (func.isDebuggable || func.hasTry || self.isCaptured) func.locals.unshift(self)
  else self.kind = "temporary"
  func.takesThis = func.isConstructor = false
  func.name = node(Op.BuiltinString, func.name.place, [], Builtin.Inline)
  for (const each of func.body) if (each.op === Op.Return) each.operands = [load(self, each.place)]
  const [{ place }] = func.body
  func.body.unshift(
    statement(node(Op.NewObject, place)),
    statement(store(self, load(RESULT, place), place)),
  )
  tidy(func)
}
