// Runs the passes. docs/compiler.md says what each may and may not change.
import { dropNeedlessClears } from "./clearing"
import type { Func } from "./code"
import { nameMethodsApart } from "./confined-classes"
import { foldConstantGlobals } from "./constant-globals"
import { simplifyExpressions } from "./expressions"
import { tidy } from "./flow"
import { inlineFunctions } from "./inline"
import { returnKnownAnswers, shortcutJumps } from "./jumps"
import { useKnownValues } from "./known-values"
import { arrangeBranches } from "./layout"
import { callMethodsPlainly } from "./methods"
import { makePlainObjects } from "./plain-classes"
import { markPureCalls } from "./pure-calls"
import { keepRepeatedValues, shareEndings } from "./repeats"
import { assignSlots } from "./slots"
import { reachableFuncs, sortTables, type Tables } from "./tables"
import { preferResultRegister, removeTemporaries } from "./temporaries"
import type { UnseenNames } from "./unseen-names"
import { dropUnused } from "./unused"
import { forgetVariables } from "./variables"

export const PASSES = [
  "variables",
  "expressions",
  "jumps",
  "temporaries",
  "unused",
  "methods",
  "inline",
  "values",
  "repeats",
  "layout",
  "tables",
] as const
export type Pass = (typeof PASSES)[number]

/** For a program that a debugger may be attached to. */
export const DEBUGGABLE_PASSES = PASSES.filter((pass) => pass !== "variables")

/** One pass makes work for another. Real code settles in a few rounds, and is right after any. */
const MAX_ROUNDS = 20

const REPEATED: [Pass, (func: Func) => boolean][] = [
  ["expressions", simplifyExpressions],
  ["jumps", shortcutJumps],
  ["jumps", returnKnownAnswers],
  ["temporaries", removeTemporaries],
]

export function optimize(program: Tables, passes: readonly Pass[], unseen: UnseenNames): Tables {
  const repeated = REPEATED.filter(([name]) => passes.includes(name))
  const simplify = (func: Func): void => {
    for (let round = 0, hasChanged = true; hasChanged && round < MAX_ROUNDS; round++) {
      hasChanged = false
      for (const [, run] of repeated) {
        if (!run(func)) continue
        tidy(func)
        hasChanged = true
      }
    }
  }

  if (passes.includes("variables")) program.funcs.forEach(forgetVariables)
  markPureCalls(program.funcs)
  program.funcs.forEach(simplify)
  if (passes.includes("unused")) {
    foldConstantGlobals(reachableFuncs(program.funcs)).forEach(simplify)
    dropUnused(program)
  }
  if (passes.includes("methods")) {
    const { asciiStrings, builtinStrings } = program
    const firstApart = asciiStrings.length
    nameMethodsApart(reachableFuncs(program.funcs), asciiStrings, builtinStrings)
    const isUnseen = (name: number): boolean =>
      name < firstApart && (unseen === "any" || unseen.has(asciiStrings[name]))
    const changed = callMethodsPlainly(reachableFuncs(program.funcs), isUnseen)
    makePlainObjects(reachableFuncs(program.funcs))
    markPureCalls(program.funcs)
    changed.forEach(simplify)
  }
  if (passes.includes("inline")) inlineFunctions(reachableFuncs(program.funcs), simplify)
  const funcs = reachableFuncs(program.funcs)
  for (const func of funcs) {
    if (passes.includes("temporaries")) preferResultRegister(func)
    tidy(func)
    if (passes.includes("values")) useKnownValues(func)
    if (passes.includes("repeats")) {
      keepRepeatedValues(func)
      shareEndings(func)
    }
    if (passes.includes("layout")) arrangeBranches(func)
    assignSlots(func)
    dropNeedlessClears(func)
  }
  return passes.includes("tables") ? sortTables({ ...program, funcs }) : { ...program, funcs }
}
