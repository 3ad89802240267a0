// A frame keeps alive whatever its slots hold. So where the caller goes on to wait, or its frame lives on
// in a closure, the variables of an inlined call that may hold an object are emptied as it ends.
import { type Func, remove, type Statement, type Variable } from "./code"
import { calleeOf, isBoolean, isCall, isConstant, isNumber } from "./effects"
import { reachableFrom, tidy } from "./flow"
import { canStandFor, type Site } from "./inline-call"
import { Op } from "./ops"

export function variablesToClear(callee: Func, { caller, call }: Site): Variable[] {
  if (!caller.makesClosures && !(caller.isAsync && [...reachableFrom(caller, call)].some(mayWait)))
    return []
  const holders = new Set<Variable>()
  callee.parameters.forEach((parameter, index) => {
    const argument = call.operands[index + 1]
    if (argument && !isConstant(argument) && !canStandFor(argument, parameter, callee))
      holders.add(parameter)
  })
  for (const each of callee.body) {
    if (each.op !== Op.StoreLocal) continue
    const [value] = each.operands
    if (!isConstant(value) && !isNumber(value) && !isBoolean(value)) holders.add(each.variable!)
  }
  return [...holders].filter((variable) => !variable.isCleared && !variable.isPlain?.())
}

/** Once the variables have their slots: one that is filled again before any wait need not be emptied. */
export function dropNeedlessClears(func: Func): void {
  const keepsFrame = (each: Statement): boolean =>
    mayWait(each) || (func.makesClosures && (each.op === Op.Return || each.op === Op.Throw))
  for (const clear of func.body.filter(({ isClear }) => isClear)) {
    const fills = ({ op, variable }: Statement): boolean =>
      op === Op.StoreLocal && variable!.slot === clear.variable!.slot
    if (![...reachableFrom(func, clear, fills)].some(keepsFrame)) remove(clear)
  }
  tidy(func)
}

function mayWait(statement: Statement): boolean {
  return isCall(statement) && !statement.isPure && calleeOf(statement)?.isAsync !== false
}
