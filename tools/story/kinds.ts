// What the whole listing shows, once it is there: each value's kinds, and which functions print.
import { Op } from "../../src/games/story/table-rules"
import type { Container } from "./inkjs"
import { type Instruction, Kind, type Listing, reachable, type Value } from "./listing"
import { OPERATORS } from "./operators"

export function settleKinds({ instructions, values }: Listing): void {
  spread(values)
  // The name has to be a real string wherever more is done with it than printing it.
  const hasStrings =
    values.some(({ kinds }) => kinds & Kind.Text || (kinds & Kind.Name && kinds !== Kind.Name)) ||
    instructions.some((one) => {
      const used = "condition" in one ? [one.condition] : one.is === "operate" ? one.operands : []
      return kindsOf(used) & Kind.Name
    })
  if (!hasStrings) return
  for (const value of values) {
    if (value.kinds & Kind.Name) value.kinds = (value.kinds & ~Kind.Name) | Kind.Text
  }
  spread(values)
}

export function kindsOf(values: Value[]): number {
  return values.reduce((kinds, value) => kinds | value.kinds, 0)
}

function spread(values: Value[]): void {
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false
    for (const value of values) {
      const { operator, operands, sources } = value
      const worked = operator ? OPERATORS[operator].gives(kindsOf(operands)) : 0
      const kinds = value.kinds | worked | kindsOf(sources)
      const max = sources.reduce((most, source) => Math.max(most, source.max), value.max)
      hasChanged ||= kinds !== value.kinds || max !== value.max
      Object.assign(value, { kinds, max })
    }
  }
}

/** Ink trims all white space from a function that has no words, so that need not be done on the device. */
export function hushSilentFunctions({ instructions }: Listing): void {
  const callers = new Map<Container | undefined, Set<Container | undefined>>()
  const callsToVariables = new Set<Container | undefined>()
  for (const instruction of instructions) {
    if (instruction.is !== "call" || instruction.isTunnel) continue
    const { is, scope } = instructions[instruction.target.at]
    if (is !== "frame") callsToVariables.add(instruction.scope)
    else callers.set(scope, (callers.get(scope) ?? new Set()).add(instruction.scope))
  }
  const printing = reachable(
    [...instructions.filter(prints).map(({ scope }) => scope), ...callsToVariables],
    (scope) => callers.get(scope) ?? [],
  )
  instructions.forEach(({ servesPrinting, scope, source }, index) => {
    if (servesPrinting && !printing.has(scope))
      instructions[index] = { is: "nothing", scope, source }
  })
}

function prints(instruction: Instruction): boolean {
  if (instruction.is === "print") return instruction.value.kinds !== Kind.Void
  if (instruction.is === "layout") return [Op.Glue, Op.Tag].includes(instruction.op)
  return instruction.is === "words"
}
