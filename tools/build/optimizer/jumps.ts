// The pass "jumps": goes straight to where a jump, or a test whose answer is known, would lead.
import {
  copyOf,
  type Func,
  type Node,
  node,
  readsOf,
  remove,
  rewrite,
  type Statement,
  statement,
  substituted,
  type Variable,
} from "./code"
import { canThrow, isBoolean, isConstant, isStore } from "./effects"
import { sizeOf } from "./encode"
import { boolean, opposite, simplified, truthOf } from "./expressions"
import { isNeededAt, tidy } from "./flow"
import { Op } from "./ops"

/** Each looks at one statement, and says whether it changed anything. None skips a debugger's stop. */
const RULES = [skipJumps, dropJumpToNext, skipSecondTest, useStoredValue, jumpOverJump]

export function shortcutJumps(func: Func): boolean {
  let hasChanged = false
  for (const each of func.body) {
    if (!each.target && !isStore(each)) continue
    for (const rule of RULES) if (rule(func, each)) hasChanged = true
  }
  return hasChanged
}

function retarget(jump: Statement, target: Statement): true {
  jump.target = target
  target.jumpsIn += 1
  return true
}

function isBareJump({ op, stops }: Statement): boolean {
  return op === Op.Jump && !stops.length
}

/** A jump to a jump goes where that one goes, and a jump to a short `return` becomes one. */
function skipJumps(_: Func, jump: Statement): boolean {
  if (!jump.target || jump.op === Op.Try || jump.op === Op.JumpOutOfTry) return false
  const passed = new Set<Statement>()
  let end = jump.target
  for (; isBareJump(end) && !passed.has(end); end = end.target!) passed.add(end)
  if (passed.has(end)) return false
  if (
    jump.op === Op.Jump &&
    end.op === Op.Return &&
    !end.stops.length &&
    isConstant(end.operands[0]) &&
    sizeOf(end) <= 2
  ) {
    rewrite(jump, copyOf(end))
    return true
  }
  return end !== jump.target && retarget(jump, end)
}

function dropJumpToNext({ body }: Func, jump: Statement): boolean {
  const { op, target, operands, stops } = jump
  if (!target || target !== body[jump.index + 1]) return false
  if (op !== Op.Jump && (op !== Op.JumpIfFalse || canThrow(operands[0]))) return false
  // It would have to be put back for the sake of its stop.
  if (op === Op.Jump && stops.length && target.jumpsIn > 1) return false
  remove(jump)
  return true
}

/** `if (a) goto X` is written as a jump over a jump. */
function jumpOverJump({ body }: Func, test: Statement): boolean {
  const jump = body[test.index + 1]
  if (test.op !== Op.JumpIfFalse || test.target !== body[test.index + 2]) return false
  const condition = isBareJump(jump) && !jump.jumpsIn && opposite(test.operands[0])
  if (!condition) return false
  test.operands = [condition]
  retarget(test, jump.target!)
  remove(jump)
  return true
}

/** For a jump on `v` or `!v`: the variable, and its truth when the jump is taken. */
function testOf({ op, operands: [condition] }: Statement): [Variable, boolean] | undefined {
  if (op !== Op.JumpIfFalse) return undefined
  const isNegated = condition.op === Op.Not
  const { variable } = isNegated ? condition.operands[0] : condition
  return variable && [variable, isNegated]
}

/** In `if (a && b)`, a false `a` jumps to a second test of the same temporary. */
function skipSecondTest({ body }: Func, first: Statement): boolean {
  const second = first.target
  if (!second || second.stops.length || second.index <= first.index) return false
  const [known, asked] = [testOf(first), testOf(second)]
  if (!known || known[0] !== asked?.[0]) return false
  const end = known[1] === asked[1] ? second.target! : body[second.index + 1]
  return end !== second && retarget(first, end)
}

/** A value that is stored only to be tested or returned, where several ways meet, is used at once. */
function useStoredValue(func: Func, write: Statement): boolean {
  const {
    variable,
    operands: [value],
  } = write
  if (!isStore(write) || (variable?.kind !== "temporary" && variable?.kind !== "result"))
    return false
  const next = func.body[write.index + 1]
  const use = isBareJump(next) ? next.target! : next
  if (use.stops.length || !readsOf(use, variable)) return false

  if (use.op === Op.Return && use.operands[0].variable === variable) {
    rewrite(write, node(Op.Return, use.place, [value]))
    return true
  }
  if (use.op !== Op.JumpIfFalse) return false
  const [ifTrue, ifFalse] = [func.body[use.index + 1], use.target!]
  const isUnused = (at: Statement): boolean => !isNeededAt(func, at, variable)
  const truth = isConstant(value)
    ? truthOf(simplified(copyOf(substituted(use, variable, value)[0])))
    : undefined
  if (truth !== undefined && isUnused(truth ? ifTrue : ifFalse)) {
    rewrite(write, node(Op.Jump, write.place))
    return retarget(write, truth ? ifTrue : ifFalse)
  }
  if (use === next || next.jumpsIn || !testOf(use) || !isUnused(ifTrue) || !isUnused(ifFalse))
    return false
  rewrite(write, node(Op.JumpIfFalse, use.place, substituted(use, variable, value)))
  retarget(write, ifFalse)
  return retarget(next, ifTrue)
}

/** In `return a < b && c`, the first way out can only return `false`, so `a < b` need not be stored. */
export function returnKnownAnswers(func: Func): boolean {
  const added = new Map<Statement, Statement[]>()
  for (const test of func.body) {
    const [variable, truth] = testOf(test) ?? []
    const [write, end] = [func.body[test.index - 1], test.target]
    if (!variable || !write || test.jumpsIn || !isStore(write) || write.variable !== variable)
      continue
    if (end?.op !== Op.Return || end.stops.length || end.operands[0].variable !== variable) continue
    if (!isBoolean(write.operands[0])) continue
    const answer: Node = boolean(!!truth, end.place)
    const others = added.get(end) ?? []
    const same = others.find(({ operands }) => operands[0].op === answer.op)
    test.target = same ?? statement(node(Op.Return, end.place, [answer]))
    if (!same) added.set(end, [...others, test.target])
  }
  if (!added.size) return false
  func.body = func.body.flatMap((each) => [each, ...(added.get(each) ?? [])])
  tidy(func)
  return true
}
