// What the compiler would take without a word and get wrong, or fail on with an assertion.
import type * as TypeScript from "typescript-4"
import type { Internals, OpWriter, Program } from "../patches/internals"
import { classNamed } from "./class-members"
import { bare, override, refuse } from "./emitter"
import { sequenceAt } from "./iteration"
import { isAuthors } from "./origins"

/** Past this many bytes of a table or a text, the VM reads undefined. */
const MAX_CONSTANT = 0xe000

export function refuseTheRest(internals: Internals): void {
  const { ts, OpWriter } = internals

  override(internals, "emitClassDeclaration", (program, usual, node) => {
    const parts = [
      node,
      ...node.members,
      ...node.members.filter(ts.isFunctionLike).flatMap((each) => each.parameters),
    ]
    for (const decorator of parts.flatMap(
      (each) => (ts.canHaveDecorators(each) && ts.getDecorators(each)) || [],
    ))
      program.reportError(decorator, "There are no decorators. Call the function yourself.")
    usual()
  })

  override(internals, "emitPropertyAccessExpression", (program, usual, node) => {
    const { name, expression } = node
    const asksFunction =
      (name.text === "name" || name.text === "length") &&
      isAuthors(node) &&
      program.checker.getTypeAtLocation(expression).getCallSignatures().length > 0 &&
      !classNamed(program, expression)
    if (asksFunction)
      refuse(name, `A function has no ${name.text} on the handheld. Keep it beside the function.`)
    return usual()
  })

  override(internals, "emitAssignmentExpression", (program, usual, node) => {
    const left = bare(program, node.left)
    if (!isAuthors(node) || !ts.isPropertyAccessExpression(left)) return usual()
    const object = bare(program, left.expression)
    if (mayBeClosure(program, object))
      refuse(
        left,
        "All closures of one function share their properties. Keep the two in an object.",
      )
    // The VM's collector frees them while they are in use.
    if (left.name.text !== "length" && isList(program, object))
      refuse(
        left,
        "An array or a Buffer cannot have properties of its own. Keep the two in an object.",
      )
    return usual()
  })

  const { emitString } = OpWriter.prototype
  OpWriter.prototype.emitString = function (this: OpWriter, constant) {
    const size = typeof constant === "string" ? Buffer.byteLength(constant) : constant.length
    if (size <= MAX_CONSTANT) return emitString.call(this, constant)
    refuse(
      this.prog.lastNode,
      `A table or a text can have ${MAX_CONSTANT} bytes, and this has ${size}. Split it.`,
    )
  }
}

/** Whether an expression is a function, other than one that is named at the top of a file. */
function mayBeClosure(program: Program, node: TypeScript.Expression): boolean {
  if (!program.checker.getTypeAtLocation(node).getCallSignatures().length) return false
  const declaration = program.getSymAtLocation(node)?.valueDeclaration
  return (
    !declaration ||
    !(program.isTopLevel(declaration) || declaration.getSourceFile().isDeclarationFile)
  )
}

function isList(program: Program, node: TypeScript.Expression): boolean {
  const isAny = program.checker.getTypeAtLocation(node).flags & program.internals.ts.TypeFlags.Any
  return !isAny && !node.getText().endsWith("prototype") && sequenceAt(program, node) !== "other"
}
