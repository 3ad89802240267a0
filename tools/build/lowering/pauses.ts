// The VM stops a program after 131,072 instructions without a pause, which a search of a few moves takes.
// So an author's recursive function adds up an estimate of its work, and src/runtime/pauses.ts pauses in time.
import type * as TypeScript from "typescript-4"
import type { Node } from "typescript-4"
import type { Internals, Program } from "../patches/internals"
import { override, perProgram } from "./emitter"
import { isAuthors } from "./origins"
import { callRuntime } from "./runtime"

/** How often a loop or a callback is taken to run. */
const TURNS = 8
/** However much one call seems to do, several are let through between pauses. */
const MAX_ESTIMATE = 10_000

export function pauseInRecursion(internals: Internals): void {
  override(internals, "emitFunctionBody", (program, usual, node) => {
    if (isAuthors(node) && leadsTo(program, node, node)) {
      const ops = Math.min(opsOfCall(program, node), MAX_ESTIMATE)
      program.ignore(callRuntime(program, "countWork", internals.literal(ops)))
    }
    usual()
  })
}

/** The author's function, method or getter that a name stands for. */
function functionNamed(program: Program, name: Node): Node | undefined {
  const { ts } = program.internals
  if (
    !ts.isMemberName(name) ||
    (ts.getNameOfDeclaration(name.parent as never) === name &&
      !ts.isPropertyAccessExpression(name.parent))
  )
    return undefined
  return program
    .getSymAtLocation(name)
    ?.declarations?.map((each) => (each as TypeScript.VariableDeclaration).initializer ?? each)
    .find((each) => ts.isFunctionLikeDeclaration(each) && each.body && isAuthors(each))
}

const calleesOf = perProgram(() => new Map<Node, Set<Node>>())

/** The functions that are named inside a node. */
function callees(program: Program, root: Node): Set<Node> {
  const known = calleesOf(program)
  if (!known.has(root)) {
    const found = new Set<Node>()
    const visit = (node: Node): void => {
      const callee = functionNamed(program, node)
      if (callee) found.add(callee)
      program.internals.ts.forEachChild(node, visit)
    }
    visit(root)
    known.set(root, found)
  }
  return known.get(root)!
}

function leadsTo(program: Program, from: Node, func: Node): boolean {
  const reached = new Set(callees(program, from))
  for (const each of reached) for (const next of callees(program, each)) reached.add(next)
  return reached.has(func)
}

/** About the instructions that a call runs, without those of the calls that it makes to itself. */
function opsOfCall(program: Program, func: Node): number {
  const { ts } = program.internals
  const byFunction = new Map<Node, number>([[func, 0]])
  const opsInside = (node: Node): number => {
    let ops = 0
    ts.forEachChild(node, (child) => void (ops += opsOf(child)))
    return ops
  }
  const opsOf = (node: Node): number => {
    if (ts.isTypeNode(node)) return 0
    const callee = functionNamed(program, node)
    if (callee && !byFunction.has(callee)) byFunction.set(callee, 0).set(callee, opsInside(callee))
    if (callee) return byFunction.get(callee)!
    // Each turn of a loop that recurses is counted by the call that it makes.
    const isRepeated =
      ts.isIterationStatement(node, false) ||
      (ts.isFunctionLike(node) && ts.isCallExpression(node.parent))
    return 1 + opsInside(node) * (isRepeated && !leadsTo(program, node, func) ? TURNS : 1)
  }
  return opsInside(func)
}
