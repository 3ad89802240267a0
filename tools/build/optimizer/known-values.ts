// The pass "values": follows what the result register holds, and which variables are still undefined.
import { type Func, load, remove, RESULT, type Statement, substituted, type Variable } from "./code"
import { isStore, written } from "./effects"
import { successors, tidy } from "./flow"
import { Op } from "./ops"
import { dropUnreadStores } from "./temporaries"

/** What is true on every way to a statement. */
interface Known {
  inResult: Variable[]
  areUndefined: Variable[]
}

/** An exception passes through these, and takes the register. */
const TRY_BOUNDS = new Set([Op.Try, Op.EndTry, Op.JumpOutOfTry, Op.Rethrow])

/** After `x = f()` the register holds `x` until the next call, and takes a byte less to name. */
export function useKnownValues(func: Func): void {
  for (const [each, { inResult, areUndefined }] of knownAtEach(func)) {
    for (const variable of inResult)
      each.operands = substituted(each, variable, load(RESULT, each.place))
    if (!isStore(each)) continue
    const [{ op, variable }] = each.operands
    const isRepeat =
      variable === RESULT
        ? each.variable === RESULT || inResult.includes(each.variable!)
        : op === Op.Undefined && areUndefined.includes(each.variable!)
    // The variables of inlined calls share their slots, so each store may be needed.
    if (isRepeat && (each.variable === RESULT || func.locals.includes(each.variable!))) remove(each)
  }
  tidy(func)
  dropUnreadStores(func)
  tidy(func)
}

function knownAtEach(func: Func): Map<Statement, Known> {
  const areUndefined = func.hasTry ? [] : func.locals.filter(({ isCaptured }) => !isCaptured)
  const known = new Map<Statement, Known>([[func.body[0], { inResult: [], areUndefined }]])
  const pending = new Set([func.body[0]])
  for (const each of pending) {
    pending.delete(each)
    const now = knownAfter(each, known.get(each)!)
    for (const next of successors(func, each)) {
      const before = known.get(next)
      const both = before ? common(before, now) : now
      if (before && sizeOf(both) === sizeOf(before)) continue
      known.set(next, both)
      pending.add(next)
    }
  }
  return known
}

function knownAfter(statement: Statement, known: Known): Known {
  const target = written(statement)
  if (TRY_BOUNDS.has(statement.op)) return { ...known, inResult: [] }
  if (!target) return known
  const value = isStore(statement) ? statement.operands[0] : undefined
  const isOther = (variable: Variable): boolean => variable !== target
  const areUndefined =
    value?.op === Op.Undefined ? known.areUndefined : known.areUndefined.filter(isOther)
  const source = value?.variable
  const isFromResult = !!source && (source === RESULT || known.inResult.includes(source))
  if (target === RESULT)
    return { areUndefined, inResult: isFromResult ? known.inResult : source ? [source] : [] }
  const others = known.inResult.filter(isOther)
  return { areUndefined, inResult: isFromResult ? [...others, target] : others }
}

function common(a: Known, b: Known): Known {
  return {
    inResult: a.inResult.filter((each) => b.inResult.includes(each)),
    areUndefined: a.areUndefined.filter((each) => b.areUndefined.includes(each)),
  }
}

function sizeOf({ inResult, areUndefined }: Known): number {
  return inResult.length + areUndefined.length
}
