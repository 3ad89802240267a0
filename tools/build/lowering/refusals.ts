// What the compiler would take without a word and get wrong, or fail on with an assertion.
import type * as TypeScript from "typescript-4"
import type { Internals, OpWriter, Program } from "../patches/internals"
import { classNamed } from "./class-members"
import { bare, override, refuse, warn, wrapped } from "./emitter"
import { sequenceAt } from "./iteration"
import { contextOf } from "./library/context"
import { declaredName } from "./library/globals"
import { isObjectAssign } from "./objects"
import { isAuthors } from "./origins"
import { surveyOf } from "./survey"

/** The most bytes that a table or a text can have, and the most of them that an index can reach. */
const MAX_CONSTANT = 0xf000
const MAX_INDEXED = 0xe000

export function refuseTheRest(internals: Internals): void {
  const { ts, OpWriter } = internals

  override(internals, "emitClassDeclaration", (program, usual, node) => {
    const parts = [
      node,
      ...node.members,
      ...node.members.flatMap((each) => (ts.isFunctionLike(each) ? [...each.parameters] : [])),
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
      !classNamed(program, expression) &&
      !(name.text === "name" && declaredName(contextOf(program), expression))
    if (asksFunction)
      refuse(name, `A function has no ${name.text} on the handheld. Keep it beside the function.`)
    if (isAuthors(node) && isMethodMoved(program, node))
      warn(
        program,
        node,
        `This method keeps ${expression.getText()} as its \`this\`, where JavaScript would give it the new object. Call it from an arrow function.`,
      )
    return usual()
  })

  override(internals, "emitAssignmentExpression", (program, usual, node) => {
    const left = bare(program, node.left)
    if (isAuthors(node) && ts.isPropertyAccessExpression(left) && left.name.text !== "length")
      refuseProperties(program, left.expression)
    return usual()
  })
  override(internals, "emitCallLike", (program, usual, { position, callexpr, arguments: args }) => {
    if (args.length > 1 && isObjectAssign(program, callexpr)) refuseProperties(program, args[0])
    if (isAuthors(position)) refuseAsyncCallbacks(program, position, args)
    return usual()
  })
  override(internals, "emitObjectExpression", (program, usual, node) => {
    const prototype = node.properties.find(({ name }) => name?.getText() === "__proto__")
    if (prototype)
      refuse(prototype, "`__proto__` is only a key here. Leave it out, or write a class.")
    for (const { expression } of node.properties.filter(ts.isSpreadAssignment)) {
      if (isAuthors(node) && isList(program, expression))
        refuse(expression, "Only an object can be spread into an object. Copy the items in a loop.")
    }
    return usual()
  })

  const { emitString } = OpWriter.prototype
  OpWriter.prototype.emitString = function (this: OpWriter, constant) {
    const size = typeof constant === "string" ? Buffer.byteLength(constant) : constant.length
    const { lastNode } = this.prog
    if (size > MAX_INDEXED && isAuthors(lastNode))
      warn(
        this.prog,
        lastNode,
        `Past byte ${MAX_INDEXED}, an index gives undefined. Split this table.`,
      )
    if (size <= MAX_CONSTANT) return emitString.call(this, constant)
    refuse(
      lastNode,
      `A table or a text can have ${MAX_CONSTANT} bytes, and this has ${size}. Split it.`,
    )
  }
}

/** The compiler does this itself, but does not see the calls that the library takes. */
function refuseAsyncCallbacks(
  program: Program,
  call: TypeScript.CallLikeExpression,
  args: TypeScript.Expression[],
): void {
  const { checker } = program
  checker.getResolvedSignature(call)?.parameters.forEach((parameter, at) => {
    if (args[at])
      program.checkAsyncFun(checker.getTypeOfSymbolAtLocation(parameter, call), args[at])
  })
}

/** Whether a method that uses `this` is made a property of another object. */
function isMethodMoved(program: Program, node: TypeScript.PropertyAccessExpression): boolean {
  const { ts } = program.internals
  const whole = wrapped(program, node)
  const { parent } = whole
  const isStored = ts.isBinaryExpression(parent)
    ? parent.right === whole &&
      parent.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
      ts.isAccessExpression(parent.left) &&
      parent.left.expression.getText() !== node.expression.getText()
    : ts.isPropertyAssignment(parent)
  const method = isStored && program.getSymAtLocation(node)?.valueDeclaration
  return !!method && surveyOf(program).usersOfThis.has(method)
}

function refuseProperties(program: Program, expression: TypeScript.Expression): void {
  const node = bare(program, expression)
  if (mayBeClosure(program, node))
    refuse(node, "All closures of one function share their properties. Keep the two in an object.")
  // The VM's collector would free them while they are in use.
  if (isList(program, node))
    refuse(
      node,
      "An array or a Buffer cannot have properties of its own. Keep the two in an object.",
    )
}

/** Whether an expression is a function, other than one that is written at the top of a file. */
function mayBeClosure(program: Program, node: TypeScript.Expression): boolean {
  const { ts } = program.internals
  if (!program.checker.getTypeAtLocation(node).getCallSignatures().length) return false
  const declaration = program.getSymAtLocation(node)?.valueDeclaration
  if (!declaration || !ts.isIdentifier(node)) return true
  if (!isAuthors(declaration)) return false
  const value = ts.isVariableDeclaration(declaration) ? declaration.initializer : declaration
  return !(program.isTopLevel(declaration) && value && ts.isFunctionLike(value))
}

function isList(program: Program, node: TypeScript.Expression): boolean {
  const isAny = program.checker.getTypeAtLocation(node).flags & program.internals.ts.TypeFlags.Any
  return !isAny && !node.getText().endsWith("prototype") && sequenceAt(program, node) !== "other"
}
