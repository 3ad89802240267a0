// The pass "unused": leaves out what the compiler takes from its libraries although nothing can run it.
import { contains, type Func, type Node, remove, RESULT, type Variable, walk } from "./code"
import { type Definition, definitionsOf } from "./definitions"
import { canThrow } from "./effects"
import { isNeededAt, tidy } from "./flow"
import { Builtin, Op } from "./ops"
import { reachableFuncs, type Tables } from "./tables"

export function dropUnused({ funcs, asciiStrings }: Tables): void {
  dropUnreadGlobals(reachableFuncs(funcs))
  // Without the definitions, it shows which classes the rest of the program uses.
  const definitions = definitionsOf(funcs)
  const waiting = new Set(definitions)
  const skipped = new Set<Node>(definitions.map(({ statement }) => statement))
  const reached = new Set(funcs.slice(0, 2))
  const names = new Set<string>()
  const note = ({ op, func, number }: Node): void => {
    if (func) reached.add(func)
    else if (op === Op.AsciiString) names.add(asciiStrings[number])
  }
  const isNeeded = (definition: Definition): boolean =>
    definition.owner
      ? reached.has(definition.owner)
      : !isPacketHandler(definition) || hasListeners(definition.method, asciiStrings, names)

  const walked = new Set<Func>()
  while (walked.size < reached.size) {
    for (const func of reached) {
      if (walked.has(func)) continue
      walked.add(func)
      for (const each of func.body) if (!skipped.has(each)) walk(each, note)
    }
    for (const definition of [...waiting].filter(isNeeded)) {
      waiting.delete(definition)
      walk(definition.statement, note)
    }
  }
  for (const { statement } of waiting) remove(statement)
  tidy(funcs[1])
}

function isPacketHandler({ name }: Definition): boolean {
  return name.op === Op.BuiltinString && name.number === Builtin.OnPacket
}

/** The library's handler only passes packets on to listeners, which a role keeps in fields such as `_report`. */
function hasListeners(handler: Func, strings: string[], namesSet: Set<string>): boolean {
  const isListener = ({ op, number }: Node): boolean =>
    op === Op.AsciiField && strings[number].startsWith("_") && namesSet.has(strings[number])
  return !handler.isLibrary || handler.body.some((each) => contains(each, isListener))
}

/** A library's global that nothing reads, and the empty object that is made for it. */
function dropUnreadGlobals(funcs: Func[]): void {
  const read = new Set<Variable | undefined>()
  for (const { body } of funcs)
    for (const each of body)
      walk(each, ({ op, variable }) => op === Op.LoadGlobal && read.add(variable))

  const [main] = funcs
  for (const store of main.body) {
    const { op, variable, operands, index, jumpsIn } = store
    const isUnread = op === Op.StoreGlobal && variable!.isLibrary && !read.has(variable)
    if (!isUnread || canThrow(operands[0])) continue
    remove(store)
    const maker = main.body[index - 1]
    if (!jumpsIn && makesEmptyObject(maker) && !isNeededAt(main, store, RESULT)) remove(maker)
  }
  tidy(main)
}

function makesEmptyObject({ op, operands: [callee] }: Node): boolean {
  if (op !== Op.Call0) return false
  const { func } = callee.op === Op.Constructor ? callee.operands[0] : callee
  return func?.body[0].op === Op.Return && func.body[0].operands[0].op === Op.Undefined
}
