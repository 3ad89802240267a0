// A game's Math.random follows from its seed. The shell seeds it only in a program that uses it.
import type { Expression } from "typescript-4"
import type { Value } from "../../patches/internals"
import type { Context } from "./context"

const CONTRACT = "src/core/contract.ts"
const SEEDERS = new Map([
  ["start", "seedRandom"],
  ["load", "seedRandomFrom"],
])

/** Passes the first argument of the shell's `game.start` and `game.load` through a seeder. */
export function seeding(context: Context, node: Expression, value: Value): Value {
  const { ts } = context
  const call = node.parent
  if (!ts.isCallExpression(call) || call.arguments[0] !== node) return value
  const callee = call.expression
  const seeder = ts.isPropertyAccessExpression(callee) && SEEDERS.get(callee.name.text)
  if (!seeder || !context.declarationOf(callee)?.getSourceFile().fileName.endsWith(CONTRACT)) {
    return value
  }
  return context.mentions(/\bMath\s*\.\s*random\b/) ? context.callRuntime(seeder, value) : value
}
