// The pass "methods": where only one method has a name, `a.name(b)` becomes `name(a, b)`. The VM then
// need not look for it, its name and its place on the prototype are saved, and it can be inlined.
import {
  contains,
  type Func,
  type Node,
  node,
  readsOf,
  remove,
  stackDepth,
  type Statement,
  walk,
} from "./code"
import { type Definition, definitionsOf } from "./definitions"
import { changesMemory, isCall, isScratch, isShared, isStore, written } from "./effects"
import { lifetimesOf, successors, tidy } from "./flow"
import { Op, STACK_DEPTH } from "./ops"

/** A statement that looks a method up, and those that call what it finds. Most often they are one. */
interface Use {
  caller: Func
  lookUp: Statement
  calls: Statement[]
}

/** `isLookedUpUnseen` is asked about a string's index. Returns the functions that were changed. */
export function callMethodsPlainly(
  funcs: Func[],
  isLookedUpUnseen: (name: number) => boolean,
): Set<Func> {
  const { mentions, uses } = findUses(funcs)
  const plain = new Map<number, Definition>()
  for (const definition of definitionsOf(funcs)) {
    const { name, method } = definition
    if (name.op !== Op.AsciiString || !method.takesThis || mentions.get(method) !== 1) continue
    const calls = uses.get(name.number)?.length
    const isOnlyCalled = calls && mentions.get(name.number) === 1 + calls
    if (isOnlyCalled && !isLookedUpUnseen(name.number)) plain.set(name.number, definition)
  }

  const changed = new Set([funcs[1]])
  const chosen = [...plain].filter(
    ([name, { method }]) => !uses.get(name)?.some(mayLackObject) || failsWithoutThis(method, plain),
  )
  for (const [name, { statement, method }] of chosen) {
    remove(statement)
    for (const use of uses.get(name) ?? []) {
      passObject(use, method)
      changed.add(use.caller)
    }
  }
  for (const [, { method }] of chosen) method.takesThis = false
  changed.forEach(tidy)
  return changed
}

/** How often each function and each ASCII string occurs, and where a string names what is called. */
function findUses(funcs: Func[]): {
  mentions: Map<Func | number, number>
  uses: Map<number, Use[]>
} {
  const mentions = new Map<Func | number, number>()
  const uses = new Map<number, Use[]>()
  const mention = ({ op, func, number }: Node): void => {
    const named = op === Op.AsciiString || op === Op.AsciiField ? number : func
    if (named !== undefined) mentions.set(named, (mentions.get(named) ?? 0) + 1)
  }
  for (const caller of funcs) {
    const note = (lookUp: Statement, calls: Statement[]): void => {
      const { number } = lookUp.operands[0]
      if (calls.every(hasRoomForThis))
        uses.set(number, [...(uses.get(number) ?? []), { caller, lookUp, calls }])
    }
    for (const each of caller.body) {
      walk(each, mention)
      if (isCall(each) && startsWithField(each)) note(each, [each])
    }
    // The compiler looks a method up before it works out arguments that have calls of their own.
    const held = new Set(
      caller.body.filter((each) => isStore(each) && startsWithField(each)).map(written),
    )
    const lifetimes = lifetimesOf(caller, (each) => held.has(each) && isScratch(each))
    for (const { variable, writes, reads } of lifetimes) {
      const isCalled = (read: Statement): boolean =>
        isCall(read) && read.operands[0].variable === variable && readsOf(read, variable) === 1
      const [write] = writes
      if (writes.length !== 1 || !isStore(write) || !startsWithField(write)) continue
      if (reads.length && reads.every(isCalled)) note(write, reads)
    }
  }
  return { mentions, uses }
}

function startsWithField({ operands }: Statement): boolean {
  return operands[0].op === Op.AsciiField
}

function hasRoomForThis({ op, operands }: Statement): boolean {
  return op < Op.Call8 && stackDepth(operands) < STACK_DEPTH
}

function isThis({ variable }: Node, { takesThis, parameters }: Func): boolean {
  return takesThis && variable === parameters[0]
}

function mayLackObject({ caller, lookUp }: Use): boolean {
  return !isThis(lookUp.operands[0].operands[0], caller)
}

/** A call on `undefined` must still throw, and before the method has changed anything. */
function failsWithoutThis(method: Func, plain: Map<number, Definition>, depth = 0): boolean {
  if (method.hasTry || depth > plain.size) return false
  const usesThis = ({ op, operands: [object], number }: Node): boolean => {
    const isField = op === Op.AsciiField || op === Op.BuiltinField
    if (!(isField || op === Op.Index || op === Op.StoreIndex) || !isThis(object, method))
      return false
    // The look-up of another such method is about to go.
    return op !== Op.AsciiField || !plain.has(number)
  }
  const reached = new Set([method.body[0]])
  for (const each of reached) {
    if (contains(each, usesThis)) continue
    if (isCall(each) && startsWithField(each) && isThis(each.operands[0].operands[0], method)) {
      if (failsWithoutThis(plain.get(each.operands[0].number)!.method, plain, depth + 1)) continue
    }
    const target = written(each)
    if (each.op === Op.Return || each.op === Op.Throw || changesMemory(each)) return false
    if (target && isShared(target)) return false
    for (const next of successors(method, each)) reached.add(next)
  }
  return true
}

function passObject({ lookUp, calls }: Use, method: Func): void {
  lookUp.operands = [...lookUp.operands[0].operands, ...lookUp.operands.slice(1)]
  for (const call of calls) {
    call.operands = [{ ...node(Op.Function, call.place), func: method }, ...call.operands]
    call.op += 1
  }
}
