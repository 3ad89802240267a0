// The pass "repeats": a value that is worked out again and again is kept in the result register, and
// two ways that end alike share their end.
import {
  contains,
  type Func,
  load,
  type Node,
  remove,
  RESULT,
  rewrite,
  type Statement,
  statement,
  store,
  walk,
} from "./code"
import { canMovePast, canThrow, isStore, written } from "./effects"
import { sizeOf } from "./encode"
import { fallsThrough, isNeededAt, tidy } from "./flow"
import { Op } from "./ops"

/** Storing a value takes two ops, so less than this is not worth it. */
const LEAST_BYTES_SAVED = 2
/** Looking further would make a very long function take minutes to build. */
const LONGEST_STRETCH = 64

export function keepRepeatedValues(func: Func): void {
  if (func.hasTry) return
  for (let index = 0; index < func.body.length; index++) {
    const first = func.body[index]
    const stretch = stretchFrom(func, first)
    const [best] = valuesOf(first)
      .map((value) => repeatsOf(value, stretch, func))
      .sort((a, b) => b.saved - a.saved)
    if (!best || best.saved < LEAST_BYTES_SAVED || isNeededAt(func, first, RESULT)) continue
    for (const user of best.users) user.operands = withResultFor(best.value, user.operands)
    const { target, isPure } = first
    func.body.splice(index + 1, 0, { ...statement(first, target), isPure })
    rewrite(first, store(RESULT, best.value, first.place))
    tidy(func)
  }
}

function valuesOf({ operands }: Statement): Node[] {
  const values: Node[] = []
  for (const operand of operands)
    walk(operand, (each) => each.op !== Op.Closure && values.push(each))
  return values.filter((value) => sizeOf(value) > 1)
}

/** The statements that can only be reached through one, as far as the register stays as it is. */
function stretchFrom({ body }: Func, first: Statement): Statement[] {
  const stretch = [first]
  for (let last = first; written(last) !== RESULT; stretch.push(last)) {
    const next = body[last.index + 1]
    if (!next || stretch.length === LONGEST_STRETCH) break
    if (next.jumpsIn > stretch.filter(({ target }) => target === next).length) break
    last = next
  }
  return stretch
}

function repeatsOf(
  value: Node,
  stretch: Statement[],
  func: Func,
): { value: Node; users: Statement[]; saved: number } {
  const users: Statement[] = []
  let count = 0
  for (const each of stretch) {
    users.push(each)
    for (const operand of each.operands) walk(operand, (other) => isSame(other, value) && count++)
    if (!canMovePast(value, each, func) && !setsOtherField(each, value)) break
  }
  const size = sizeOf(value)
  return { value, users, saved: count * (size - 1) - (size + 1) }
}

function setsOtherField({ op, operands: [, key] }: Statement, value: Node): boolean {
  if (op !== Op.StoreIndex || key.op !== Op.AsciiString) return false
  const mayDiffer = (each: Node): boolean =>
    each.op === Op.AsciiField
      ? each.number === key.number
      : each.operands.length > 0 && each.op !== Op.BuiltinField && each.op !== Op.LoadClosure
  return !contains(value, mayDiffer)
}

function withResultFor(value: Node, operands: Node[]): Node[] {
  return operands.map((each) =>
    isSame(each, value)
      ? load(RESULT, each.place)
      : { ...each, operands: withResultFor(value, each.operands) },
  )
}

function isSame(a: Node, b: Node): boolean {
  return (
    a.op === b.op &&
    a.variable === b.variable &&
    a.func === b.func &&
    (!!a.variable || !!a.func || a.number === b.number) &&
    a.operands.every((each, index) => isSame(each, b.operands[index]))
  )
}

/** Only a store that cannot throw is shared, or a stack trace might name the other way's line. */
export function shareEndings(func: Func): void {
  for (const jump of func.body.filter(({ op }) => op === Op.Jump)) {
    for (;;) {
      const own = func.body[jump.index - 1]
      const other = func.body[jump.target!.index - 1]
      if (jump.op !== Op.Jump || jump.jumpsIn || jump.stops.length || !own || !other) break
      if (!isStore(own) || !isSame(own, other) || canThrow(own) || !fallsThrough(other)) break
      if (own.stops.length || other.stops.length || own.isClear !== other.isClear) break
      jump.target = other
      remove(own)
      tidy(func)
    }
  }
}
