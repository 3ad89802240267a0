// The pass "tables". The first 248 entries of a table take one byte to name, and nearly all others
// three, so the most used come first. What nothing uses is left out.
import { type Func, NO_SLOT, type Node, type Variable, walk } from "./code"
import { LONG_NUMBER, Op } from "./ops"

export interface Tables {
  funcs: Func[]
  globals: Variable[]
  asciiStrings: string[]
  builtinStrings: string[]
  buffers: Uint8Array[]
}

/** The program's top level, and the function that fills in its classes. Tools know them by their places. */
export const START_UP_FUNCTIONS = 2

export function reachableFuncs(funcs: Func[]): Func[] {
  const reached = new Set(funcs.slice(0, START_UP_FUNCTIONS))
  for (const { body } of reached) {
    for (const statement of body) walk(statement, ({ func }) => func && reached.add(func))
  }
  return funcs.filter((func) => reached.has(func))
}

export function sortTables({
  funcs,
  globals,
  asciiStrings,
  builtinStrings,
  buffers,
}: Tables): Tables {
  const uses = new Map<Func | Variable, number>()
  const strings = new Set<Node>()
  const bufferUses = new Set<Node>()
  const note = (node: Node): void => {
    const named = node.func ?? node.variable
    if (named) uses.set(named, (uses.get(named) ?? 0) + 1)
    else if (node.op === Op.AsciiString || node.op === Op.AsciiField) strings.add(node)
    else if (node.op === Op.Buffer) bufferUses.add(node)
  }
  for (const { name, body } of funcs) for (const root of [name, ...body]) walk(root, note)

  for (const global of globals) if (!uses.has(global)) global.slot = NO_SLOT
  const usedGlobals = globals.filter((global) => uses.has(global))

  const byUses = (a: Func | Variable, b: Func | Variable): number =>
    (uses.get(b) ?? 0) - (uses.get(a) ?? 0)
  return {
    funcs: [...funcs.slice(0, START_UP_FUNCTIONS), ...funcs.slice(START_UP_FUNCTIONS).sort(byUses)],
    // A debugger lists them in this order, so they keep the source's for as long as that costs nothing.
    globals: usedGlobals.length > LONG_NUMBER ? usedGlobals.toSorted(byUses) : usedGlobals,
    asciiStrings: renumber(asciiStrings, strings),
    builtinStrings,
    buffers: renumber(buffers, bufferUses),
  }
}

function renumber<Entry>(table: Entry[], nodes: Set<Node>): Entry[] {
  const entries = table.map((entry) => ({ entry, users: [] as Node[] }))
  for (const node of nodes) entries[node.number].users.push(node)
  const used = entries
    .filter(({ users }) => users.length)
    .sort((a, b) => b.users.length - a.users.length)
  return used.map(({ entry, users }, index) => {
    for (const node of users) node.number = index
    return entry
  })
}
