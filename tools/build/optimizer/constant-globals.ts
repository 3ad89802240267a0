// Part of the pass "unused". A global that is never changed is as good as a constant. So a hook that
// this program never sets costs nothing, and neither does the code behind it.
import {
  copyOf,
  type Func,
  type Node,
  node,
  remove,
  type Statement,
  type Variable,
  walk,
} from "./code"
import { isConstant } from "./effects"
import { sizeOf } from "./encode"
import { tidy } from "./flow"
import { Op } from "./ops"

const LOAD_BYTES = 2

/** Returns the functions that were changed. */
export function foldConstantGlobals(funcs: Func[]): Set<Func> {
  const stores = new Map<Variable, Statement[]>()
  for (const { body } of funcs) {
    for (const each of body.filter(({ op }) => op === Op.StoreGlobal))
      stores.set(each.variable!, [...(stores.get(each.variable!) ?? []), each])
  }
  const valueOf = (global: Variable, { place }: Node): Node | undefined => {
    const [first, second] = stores.get(global) ?? []
    if (!first) return node(Op.Undefined, place)
    // If a global is declared with a value, its only store is that declaration.
    const [value] = first.operands
    const isShort = isConstant(value) && (!!value.func || sizeOf(value) <= LOAD_BYTES)
    return isShort && !second && global.startsSet ? copyOf(value) : undefined
  }

  const changed = new Set<Func>()
  for (const func of funcs) {
    const fold = ({ operands }: Node): void =>
      operands.forEach((operand, index) => {
        const value = operand.op === Op.LoadGlobal && valueOf(operand.variable!, operand)
        if (!value) return
        operands[index] = value
        changed.add(func)
      })
    for (const each of func.body) walk(each, fold)
  }

  const [main] = funcs
  if (main.isDebuggable) return changed
  for (const each of main.body)
    if (each.op === Op.StoreGlobal && valueOf(each.variable!, each)) remove(each)
  tidy(main)
  return changed
}
