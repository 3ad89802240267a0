// The pass "variables", for a program that no debugger will see: the source's variables become
// temporaries, which the other passes may remove, and its lines need no stops.
import type { Func, Variable } from "./code"
import { isNeededAt } from "./flow"
import { Op } from "./ops"

export function forgetVariables(func: Func): void {
  func.isDebuggable = false
  // The benchmark sees a call by its first stop.
  for (const each of func.body) each.stops = each.stops.filter(({ isEntry }) => isEntry)
  // A `catch` can read a variable from anywhere in its `try`.
  if (func.hasTry) return

  const stores = new Map<Variable | undefined, number>()
  for (const { op, variable } of func.body)
    if (op === Op.StoreLocal) stores.set(variable, (stores.get(variable) ?? 0) + 1)
  for (const local of func.locals) {
    // Giving a variable another value lets go of its object, and programs rely on that.
    const mayRelease = (stores.get(local) ?? 0) > 1 && !local.isLoopItem && !local.isPlain?.()
    if (local.isCaptured || mayRelease || isNeededAt(func, func.body[0], local)) continue
    local.kind = "temporary"
  }
  func.locals = func.locals.filter(({ kind }) => kind === "local")
}
