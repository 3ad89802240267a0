// The pass "layout". The VM can only jump on a false value, so `if (!a)` costs an instruction unless
// its two ways change places.
import { type Func, node, remove, type Statement, statement } from "./code"
import { isConstant } from "./effects"
import { sizeOfAll } from "./encode"
import { opposite } from "./expressions"
import { fallsThrough, tidy } from "./flow"
import { LONG_NUMBER, Op } from "./ops"

/** A jump over more than this takes two more bytes. Some is kept back for numbers that may yet grow. */
const NEAR_BYTES = LONG_NUMBER - 16

export function arrangeBranches(func: Func): void {
  for (const test of func.body.filter(({ op }) => op === Op.JumpIfFalse).reverse()) {
    if (shareReturn(func, test) || swapWays(func, test)) tidy(func)
  }
}

function isBareReturn({ op, operands, stops }: Statement): boolean {
  return op === Op.Return && !stops.length && isConstant(operands[0])
}

/** `if (a === b) return` jumps to a later `return` of the same constant. */
function shareReturn({ body }: Func, test: Statement): boolean {
  const own = body[test.index + 1]
  const condition = opposite(test.operands[0])
  if (!condition || !isBareReturn(own) || test.target !== body[own.index + 1]) return false
  const [{ op, number, func }] = own.operands
  const same = body.findLast((each) => {
    const [value] = each.operands
    return (
      each.index > own.index &&
      isBareReturn(each) &&
      value.op === op &&
      value.number === number &&
      value.func === func
    )
  })
  if (!same) return false
  test.operands = [condition]
  test.target = same
  for (const each of body) if (each.target === own) each.target = same
  remove(own)
  return true
}

function swapWays(func: Func, test: Statement): boolean {
  const { body } = func
  const [condition] = test.operands
  const middle = test.target!.index
  if (condition.op !== Op.Not || middle <= test.index + 1) return false
  const first = body.slice(test.index + 1, middle)
  const last = first[first.length - 1]
  if (fallsThrough(last)) return false

  // The second way ends where the first one rejoins it, or where nothing runs on into the next statement.
  const joinsAt = last.op === Op.Jump ? last.target!.index : -1
  let end = middle + 1
  while (end < body.length && end !== joinsAt && fallsThrough(body[end - 1])) end += 1
  const second = body.slice(middle, end)
  if (sizeOfAll(second) > NEAR_BYTES) return false
  if (fallsThrough(body[end - 1])) {
    if (end !== joinsAt) return false
    second.push(statement(node(Op.Jump, last.place), body[end]))
  }
  if (end === joinsAt) remove(last)
  test.operands = condition.operands
  test.target = first[0]
  func.body = [...body.slice(0, test.index + 1), ...second, ...first, ...body.slice(end)]
  return true
}
