// Which statement can follow which, and where each value is still needed.
import {
  type Func,
  load,
  node,
  readsOf,
  RESULT,
  rewrite,
  type Statement,
  store,
  substituted,
  type Variable,
  walk,
} from "./code"
import { written } from "./effects"
import { Op } from "./ops"

export function fallsThrough({ op }: Statement): boolean {
  return (
    op !== Op.Jump &&
    op !== Op.Return &&
    op !== Op.Throw &&
    op !== Op.EndTry &&
    op !== Op.JumpOutOfTry
  )
}

export function successors({ body }: Func, statement: Statement): Statement[] {
  const next = fallsThrough(statement) ? body[statement.index + 1] : undefined
  const { target } = statement
  return next ? (target ? [next, target] : [next]) : target ? [target] : []
}

/** Every statement that can run after one. `isEnd` says which not to look beyond. */
export function reachableFrom(
  func: Func,
  start: Statement,
  isEnd?: (statement: Statement) => boolean,
): Set<Statement> {
  const reached = new Set(successors(func, start))
  for (const statement of reached) {
    if (!isEnd?.(statement)) for (const next of successors(func, statement)) reached.add(next)
  }
  return reached
}

function reads(statement: Statement, variable: Variable): boolean {
  return (
    readsOf(statement, variable) > 0 ||
    (variable === RESULT && statement.op === Op.JumpIfResultNullish)
  )
}

/** Whether a statement, or one after it, can read the value that a variable has as it starts. */
export function isNeededAt(func: Func, start: Statement, variable: Variable): boolean {
  const reached = new Set([start])
  for (const statement of reached) {
    if (reads(statement, variable)) return true
    if (written(statement) !== variable)
      for (const next of successors(func, statement)) reached.add(next)
  }
  return false
}

/** Drops what was removed or cannot be reached, and numbers the rest. Each pass ends with this. */
export function tidy(func: Func): void {
  dropUnreachable(func)
  const kept: Statement[] = []
  const replacements = new Map<Statement, Statement>()
  for (let index = func.body.length - 1; index >= 0; index--) {
    const statement = func.body[index]
    const next = kept[kept.length - 1]
    if (statement.op === Op.Removed) {
      if (!statement.stops.length || !next.jumpsIn) {
        if (statement.stops.length) next.stops = [...statement.stops, ...next.stops]
        next.jumpsIn += statement.jumpsIn
        replacements.set(statement, next)
        continue
      }
      // On the next statement, its stops would also catch the jumps that lead there.
      rewrite(statement, node(Op.Jump, statement.place), next)
      next.jumpsIn += 1
    }
    kept.push(statement)
  }
  func.body = kept.reverse()
  func.body.forEach((statement, index) => {
    statement.index = index
    if (statement.target) statement.target = replacements.get(statement.target) ?? statement.target
  })
}

function dropUnreachable(func: Func): void {
  const { body } = func
  body.forEach((statement, index) => {
    statement.index = index
    statement.jumpsIn = 0
  })
  const isReached = new Uint8Array(body.length)
  const starts = [0]
  for (const start of starts) {
    for (let index = start; index < body.length && !isReached[index]; index++) {
      isReached[index] = 1
      const { target } = body[index]
      if (target && !target.jumpsIn++) starts.push(target.index)
      if (!fallsThrough(body[index])) break
    }
  }
  func.body = body.filter((_, index) => isReached[index])
}

/** One use of a variable: the writes that can reach the same reads, and those reads. */
export interface Lifetime {
  variable: Variable
  writes: Statement[]
  reads: Statement[]
  /** The statements after which the value is still needed. */
  liveAfter: Set<Statement>
}

/** The lifetimes of some of a function's variables. Exceptions are not followed. */
export function lifetimesOf(func: Func, isWanted: (variable: Variable) => boolean): Lifetime[] {
  const { body } = func
  const jumpsTo: Statement[][] = []
  const uses = new Map<Variable, { reads: Statement[]; writes: Statement[] }>()
  const note = (variable: Variable | undefined, use: "reads" | "writes", by: Statement): void => {
    if (!variable || !isWanted(variable)) return
    if (!uses.has(variable)) uses.set(variable, { reads: [], writes: [] })
    const list = uses.get(variable)![use]
    if (list[list.length - 1] !== by) list.push(by)
  }
  for (const statement of body) {
    if (statement.target) (jumpsTo[statement.target.index] ??= []).push(statement)
    for (const operand of statement.operands)
      walk(operand, ({ variable }) => note(variable, "reads", statement))
    if (statement.op === Op.JumpIfResultNullish) note(RESULT, "reads", statement)
    note(written(statement), "writes", statement)
  }

  const found = new Set<Lifetime>()
  for (const [variable, { reads, writes }] of uses) {
    const owners = new Map<Statement, Lifetime>()
    for (const read of reads) {
      const lifetime: Lifetime = { variable, writes: [], reads: [read], liveAfter: new Set() }
      found.add(lifetime)
      const pending = [read]
      const visit = (earlier: Statement): void => {
        const owner = owners.get(earlier)
        if (owner === lifetime) return
        if (owner) {
          found.delete(owner)
          lifetime.reads.push(...owner.reads)
          lifetime.writes.push(...owner.writes)
        } else if (written(earlier) === variable) lifetime.writes.push(earlier)
        else pending.push(earlier)
        for (const statement of owner?.liveAfter ?? [earlier]) {
          owners.set(statement, lifetime)
          lifetime.liveAfter.add(statement)
        }
      }
      for (const { index } of pending) {
        if (index && fallsThrough(body[index - 1])) visit(body[index - 1])
        jumpsTo[index]?.forEach(visit)
      }
    }
    for (const write of writes) {
      if (!owners.has(write))
        found.add({ variable, writes: [write], reads: [], liveAfter: new Set() })
    }
  }
  return [...found]
}

/** Moves a lifetime to another variable. */
export function moveLifetime(lifetime: Lifetime, to: Variable): void {
  const { variable, reads, writes } = lifetime
  for (const read of reads) read.operands = substituted(read, variable, load(to, read.place))
  for (const write of writes) rewrite(write, store(to, write.operands[0], write.place))
  lifetime.variable = to
}
