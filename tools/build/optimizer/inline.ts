// The pass "inline": puts a function's code where it is called, if the program does not grow by that.
// A function costs a 16-byte header, and each call of it allocates a frame.
import { variablesToClear } from "./clearing"
import { type Func, RESULT, walk } from "./code"
import { calleeOf } from "./effects"
import { sizeOf, sizeOfAll } from "./encode"
import { isNeededAt, tidy } from "./flow"
import { HEADER } from "./header"
import { canStandFor, inlineCall, type Site } from "./inline-call"
import { Op } from "./ops"
import { START_UP_FUNCTIONS } from "./tables"

const STORE_BYTES = 2
const CLEAR_BYTES = 3
/** On average, rounded up. */
const PADDING_BYTES = 2

/** `simplify` runs on each function that has taken in others, before it is weighed itself. */
export function inlineFunctions(funcs: Func[], simplify: (func: Func) => void): void {
  const { sites, keptWhole } = findUses(funcs)
  const grown = new Set<Func>()
  for (const callee of calleesFirst(funcs, keptWhole)) {
    if (grown.has(callee)) {
      tidy(callee)
      simplify(callee)
    }
    const calls = sites.get(callee)
    if (!calls || keptWhole.has(callee) || !canInline(callee, calls)) continue
    const cleared = calls.map((site) => variablesToClear(callee, site))
    const growth = calls.reduce(
      (sum, site, index) => sum + growthAt(site, callee) + cleared[index].length * CLEAR_BYTES,
      0,
    )
    if (growth > HEADER.size + PADDING_BYTES + sizeOfAll(callee.body)) continue
    calls.forEach((site, index) => {
      inlineCall(callee, site, cleared[index])
      grown.add(site.caller)
    })
  }
}

/** A function that is also used as a value must stay a function. */
function findUses(funcs: Func[]): { sites: Map<Func, Site[]>; keptWhole: Set<Func> } {
  const sites = new Map<Func, Site[]>()
  const keptWhole = new Set(funcs.slice(0, START_UP_FUNCTIONS))
  for (const caller of funcs) {
    for (const call of caller.body) {
      const callee = calleeOf(call)
      if (callee) sites.set(callee, [...(sites.get(callee) ?? []), { caller, call }])
      for (const operand of call.operands.slice(callee ? 1 : 0))
        walk(operand, ({ func }) => func && keptWhole.add(func))
    }
  }
  return { sites, keptWhole }
}

/** Where functions call each other in a circle, one of them is added to `keptWhole`. */
function calleesFirst(funcs: Func[], keptWhole: Set<Func>): Set<Func> {
  const [started, finished] = [new Set<Func>(), new Set<Func>()]
  const visit = (func: Func | undefined): void => {
    if (!func || finished.has(func)) return
    if (started.has(func)) return void keptWhole.add(func)
    started.add(func)
    for (const statement of func.body) visit(calleeOf(statement))
    finished.add(func)
  }
  funcs.forEach(visit)
  return finished
}

function canInline(callee: Func, sites: Site[]): boolean {
  const hasRoom = ({ call }: Site): boolean => call.operands.length - 1 <= callee.parameters.length
  const { takesThis, hasRest, hasTry, makesClosures } = callee
  return !takesThis && !hasRest && !hasTry && !makesClosures && sites.every(hasRoom)
}

function growthAt({ caller, call }: Site, callee: Func): number {
  const stored = callee.parameters.reduce((bytes, parameter, index) => {
    const argument = call.operands[index + 1]
    return canStandFor(argument, parameter, callee)
      ? bytes
      : bytes + STORE_BYTES + (argument ? sizeOf(argument) : 1)
  }, 0)
  // The last `return` goes, and so does the caller's load of the result. Any other becomes a jump.
  const returns = callee.body.filter(({ op }) => op === Op.Return).length
  const isResultUsed = isNeededAt(caller, caller.body[call.index + 1], RESULT)
  return sizeOfAll(callee.body) + stored + (isResultUsed ? 2 * (returns - 2) : -2) - sizeOf(call)
}
