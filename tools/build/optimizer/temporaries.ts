// The pass "temporaries": uses a value where it is needed, rather than storing it on the way.
import { type Func, readsOf, remove, RESULT, stackDepth, type Statement, substituted } from "./code"
import { canMovePast, canThrow, isScratch, isStore, written } from "./effects"
import { sizeOf } from "./encode"
import { type Lifetime, lifetimesOf, moveLifetime, successors } from "./flow"
import { Op, STACK_DEPTH } from "./ops"

const LOAD_BYTES = 2

export function removeTemporaries(func: Func): boolean {
  let hasChanged = false
  for (const lifetime of lifetimesOf(func, isScratch)) {
    const { variable, reads, writes } = lifetime
    if (!writes.length || !writes.every((write) => isStore(write) && write.variable === variable))
      continue
    // A read that has moved leaves this account out of date, until the next round.
    if (!reads.every((read) => readsOf(read, variable))) continue
    if (dropUnread(lifetime) || moveToReads(func, lifetime) || mergeWithCopy(func, lifetime))
      hasChanged = true
  }
  return dropCopiesToSelf(func) || hasChanged
}

/** For after a pass that has taken reads away. */
export function dropUnreadStores(func: Func): void {
  for (const lifetime of lifetimesOf(func, isScratch))
    if (lifetime.writes.length && lifetime.writes.every(isStore)) dropUnread(lifetime)
}

function dropUnread({ reads, writes: [write] }: Lifetime): boolean {
  if (reads.length || canThrow(write.operands[0])) return false
  remove(write)
  return true
}

function dropCopiesToSelf({ body }: Func): boolean {
  const copies = body.filter((each) => isStore(each) && each.operands[0].variable === each.variable)
  copies.forEach(remove)
  return copies.length > 0
}

/** `t = a.b; f(t)` becomes `f(a.b)`. */
function moveToReads(func: Func, lifetime: Lifetime): boolean {
  const { variable, reads, writes, liveAfter } = lifetime
  if (writes.length > 1 || !reads.length) return false
  const [write] = writes
  const [value] = write.operands
  const count = reads.reduce((sum, read) => sum + readsOf(read, variable), 0)
  const isCheap = !value.operands.length && value.op !== Op.Closure && sizeOf(value) <= LOAD_BYTES
  if (!isCheap && (count > 1 || liveAfter.has(reads[0]))) return false
  for (const between of liveAfter)
    if (between !== write && !canMovePast(value, between, func)) return false
  if (canThrow(value) && !isAlwaysRead(func, lifetime)) return false
  if (reads.includes(write)) return false

  const operands = reads.map((read) => substituted(read, variable, value))
  if (operands.some((each) => stackDepth(each) > STACK_DEPTH)) return false
  reads.forEach((read, index) => (read.operands = operands[index]))
  remove(write)
  return true
}

function isAlwaysRead(func: Func, { reads, liveAfter }: Lifetime): boolean {
  return [...liveAfter].every((each) =>
    successors(func, each).every((next) => liveAfter.has(next) || reads.includes(next)),
  )
}

/** `t = []; t.push(1); list = t` becomes `list = []; list.push(1)`. */
function mergeWithCopy(func: Func, lifetime: Lifetime): boolean {
  const { variable, reads, liveAfter } = lifetime
  const copy = reads.find(
    (read) => read.op === Op.StoreLocal && read.operands[0].variable === variable,
  )
  const local = copy?.variable
  // A `catch` or an inner function could see the local change too soon.
  if (!local || local.kind !== "local" || local.isCaptured || func.hasTry) return false
  const passed = !liveAfter.has(copy) && statementsOnTheWay(func, lifetime, copy)
  if (!passed) return false
  for (const next of passed) if (readsOf(next, local) || written(next) === local) return false
  moveLifetime(lifetime, local)
  return true
}

/** What runs between a lifetime's writes and one statement, if every way on leads there. */
function statementsOnTheWay(
  func: Func,
  { writes, liveAfter }: Lifetime,
  end: Statement,
): Set<Statement> | undefined {
  const passed = new Set(writes.flatMap((write) => successors(func, write)))
  for (const each of passed) {
    if (each === end) continue
    if (!liveAfter.has(each)) return undefined
    for (const next of successors(func, each)) passed.add(next)
  }
  passed.delete(end)
  return passed
}

/** The result register takes one byte to name and a slot takes two, so it serves whenever it is free. */
export function preferResultRegister(func: Func): void {
  const lifetimes = lifetimesOf(func, isScratch)
  const taken = new Set(
    lifetimes
      .filter(({ variable }) => variable === RESULT)
      .flatMap(({ liveAfter }) => [...liveAfter]),
  )
  const temporaries = lifetimes.filter(({ variable }) => variable !== RESULT)
  const uses = ({ reads, writes }: Lifetime): number => reads.length + writes.length
  for (const lifetime of temporaries.sort((a, b) => uses(b) - uses(a))) {
    const span = [...lifetime.liveAfter, ...lifetime.writes]
    if (span.some((each) => taken.has(each) || written(each) === RESULT)) continue
    moveLifetime(lifetime, RESULT)
    for (const each of span) taken.add(each)
  }
  dropCopiesToSelf(func)
}
