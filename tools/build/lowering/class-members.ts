// Finds a class's base and its members, as the program is compiled.
import type * as TypeScript from "typescript-4"
import type { ClassElement, ClassLikeDeclaration as Class, Node } from "typescript-4"
import type { FunctionDecl, Procedure, Program } from "../patches/internals"
import { bare, perProgram, refuse } from "./emitter"
import { memberKey } from "./keys"

/** Not so an overload's signature, or an abstract member. */
export function hasBody(node: Node): boolean {
  return !!(node as TypeScript.FunctionLikeDeclaration).body
}

export function isStatic({ internals: { ts } }: Program, member: TypeScript.Declaration): boolean {
  return !!(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static)
}

/** The VM has one prototype for each constructor, so a class inside a function is as one outside it. */
export function classOf(program: Program, node: Class): FunctionDecl {
  const { ts, FunctionDecl } = program.internals
  const known = program.getCellAtLocation(node)
  if (known) return known as FunctionDecl
  const cell = new FunctionDecl(node, program.functions)
  cell._name = ts.getNameOfDeclaration(node)?.getText() ?? "default"
  program.assignCell(node, cell)
  return cell
}

function extendedBy(
  { internals: { ts } }: Program,
  node: Class,
): TypeScript.Expression | undefined {
  const clause = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
  return clause?.types[0].expression
}

export function baseOf(program: Program, node: Class): FunctionDecl | undefined {
  const expression = extendedBy(program, node)
  if (!expression) return undefined
  const base = classNamed(program, expression)
  if (!base) {
    refuse(
      expression,
      "A class can extend only a class that is named here. Write that class's name.",
    )
  }
  if (base.builtinName && !base.builtinName.endsWith("Error")) {
    refuse(
      expression,
      `A class cannot extend ${expression.getText()}. Keep one in a field instead.`,
    )
  }
  return base
}

/** The class that an expression is sure to be. */
export function classNamed(
  program: Program,
  expression: TypeScript.Expression,
): FunctionDecl | undefined {
  const { ts, FunctionDecl } = program.internals
  const node = bare(program, expression)
  if (ts.isClassExpression(node)) return classOf(program, node)
  if (!ts.isEntityNameExpression(node)) return undefined
  const cell = program.getCellAtLocation(node)
  if (cell instanceof FunctionDecl)
    return ts.isFunctionDeclaration(cell.definition) ? undefined : cell
  const declaration = program.getSymAtLocation(node)?.valueDeclaration
  const isAlias =
    declaration &&
    ts.isVariableDeclaration(declaration) &&
    ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const
  return isAlias && declaration.initializer
    ? classNamed(program, declaration.initializer)
    : undefined
}

/** A class's bases that have a source, the nearest first. */
export function ancestorsOf(program: Program, node: Class): Class[] {
  const extended = extendedBy(program, node)
  const base = extended && classNamed(program, extended)?.definition
  return base && program.internals.ts.isClassLike(base) ? [base, ...ancestorsOf(program, base)] : []
}

/** The method, getter or setter that `super` leads to. */
export function inheritedMember(
  program: Program,
  use: Node,
  key: string,
): ClassElement | undefined {
  const { ts } = program.internals
  const user = ts.getThisContainer(use, false) as ClassElement
  if (!ts.isClassLike(user.parent))
    refuse(use, "super works only in a class. Name the other object.")
  return ancestorsOf(program, user.parent)
    .flatMap(({ members }) => members)
    .filter((each) => each.name && hasBody(each))
    .filter((each) => isStatic(program, each) === ts.isStatic(user))
    .find((each) => memberKey(program, each) === key)
}

const methodsOf = perProgram(() => new Map<ClassElement, Procedure>())

/** A method's code, which is written once however it is reached. */
export function methodOf(program: Program, member: ClassElement): Procedure {
  const methods = methodsOf(program)
  if (!methods.has(member)) {
    const { ts, Procedure } = program.internals
    const prefix = ts.isGetAccessor(member) ? "get " : ts.isSetAccessor(member) ? "set " : ""
    const name = prefix + member.name!.getText()
    methods.set(member, new Procedure(program, name, member, true))
    program.emitFunction(member as TypeScript.MethodDeclaration, methods.get(member)!)
  }
  return methods.get(member)!
}
