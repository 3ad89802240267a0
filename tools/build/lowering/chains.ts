// Optional chains. The compiler's own get `a?.b?.c` wrong, and allow no call on the way to the property.
import type * as TypeScript from "typescript-4"
import type { Node } from "typescript-4"
import { Op } from "../optimizer/ops"
import type { Internals, Program, Value } from "../patches/internals"
import { bare, override, perProgram } from "./emitter"

/** What stands before each `?.` whose chain is being written. It has been worked out already. */
const testedOf = perProgram(() => new Map<Node, Value>())

/** This must be asked before any other lowering, so that none works out an expression a second time. */
export function lowerChains(internals: Internals): void {
  const { ts } = internals

  override(internals, "emitExpr", (program, usual, node) => {
    const tested = testedOf(program)
    const known = tested.get(node)
    if (known) {
      tested.delete(node)
      return known
    }
    const chain = ts.isDeleteExpression(node) ? bare(program, node.expression) : node
    if (!ts.isOptionalChain(chain) || program.currChain.includes(chain)) return usual()
    const result = emitChain(program, chain, usual)
    if (chain === node) return result
    program.ignore(result)
    return internals.literal(true)
  })
}

function emitChain(
  program: Program,
  chain: TypeScript.OptionalChain,
  emitRest: () => Value,
): Value {
  const { writer, currChain } = program
  const tested = testedOf(program)
  const { expression: object, chain: links } = program.flattenChain(chain)
  const end = writer.mkLabel("nullish")
  writer.emitStmt(Op.StoreResult, program.emitExpr(object))
  writer.emitJumpIfRetValNullish(end)

  tested.set(object, program.retVal())
  const depth = currChain.length
  currChain.push(...links)
  const rest = emitRest()
  currChain.length = depth
  // The compiler has no use for the `console` of `console?.log()`.
  if (tested.has(object)) program.ignore(program.emitExpr(object))
  writer.emitStmt(Op.StoreResult, rest)
  writer.emitLabel(end)
  return program.retVal()
}
