// How one construct is compiled can depend on what the rest of the program does. One walk finds that out.
import type * as TypeScript from "typescript-4"
import type { Node } from "typescript-4"
import { perProgram } from "./emitter"
import { isAuthors } from "./origins"

export interface Survey {
  classes: TypeScript.ClassLikeDeclaration[]
  accessors: TypeScript.AccessorDeclaration[]
  /** The outermost functions inside loops. */
  closuresInLoops: Node[]
  /** The functions in which `this` is used, be it in an arrow function. */
  usersOfThis: Set<Node>
  /** Each `var`, by its function or file. */
  vars: Map<Node, TypeScript.VariableDeclaration[]>
  /** Of authors' files: every name after a dot, the operators `in` and `...`, and "any" for a type that is open. */
  words: Set<string>
  /** Of authors' files: the two sides of each `===`, and what is looked for in a collection. */
  compared: TypeScript.Expression[][]
}

const SEARCHES = new Set(["indexOf", "lastIndexOf", "includes", "has", "delete", "get"])

export const surveyOf = perProgram(({ tree, internals: { ts } }): Survey => {
  const { SyntaxKind: Kind } = ts
  const survey: Survey = {
    classes: [],
    accessors: [],
    closuresInLoops: [],
    usersOfThis: new Set(),
    vars: new Map(),
    words: new Set(),
    compared: [],
  }

  function noteAuthors(node: Node): void {
    if (ts.isPropertyAccessExpression(node)) survey.words.add(node.name.text)
    else if (ts.isMetaProperty(node)) survey.words.add("constructor")
    else if (node.kind === Kind.AnyKeyword || node.kind === Kind.UnknownKeyword)
      survey.words.add("any")
    else if (ts.isForInStatement(node)) survey.words.add("in")
    else if (ts.isSpreadAssignment(node)) survey.words.add("...")
    else if (ts.isBinaryExpression(node)) {
      const operator = ts.tokenToString(node.operatorToken.kind)!
      if (operator === "in") survey.words.add(operator)
      if (/^[=!]==?$/.test(operator)) survey.compared.push([node.left, node.right])
    } else if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
      if (SEARCHES.has(node.expression.name.text) && node.arguments.length)
        survey.compared.push([node.arguments[0]])
    }
  }

  for (const file of tree.getSourceFiles()) {
    if (file.isDeclarationFile) continue
    const isByAuthor = isAuthors(file)
    let owner: Node = file
    let isInLoop = false
    const visit = (node: Node): void => {
      if (node.kind === Kind.Identifier) return
      if (isByAuthor) noteAuthors(node)
      const [outerOwner, wasInLoop] = [owner, isInLoop]
      if (ts.isFunctionLike(node) || ts.isClassStaticBlockDeclaration(node)) {
        if (ts.isAccessor(node)) survey.accessors.push(node)
        if (isInLoop) survey.closuresInLoops.push(node)
        owner = node
        isInLoop = false
      } else if (ts.isIterationStatement(node, false)) isInLoop = true
      else if (ts.isClassLike(node)) survey.classes.push(node)
      else if (node.kind === Kind.ThisKeyword)
        survey.usersOfThis.add(ts.getThisContainer(node, false))
      else if (ts.isVariableDeclarationList(node) && !(node.flags & ts.NodeFlags.BlockScoped))
        survey.vars.set(owner, [...(survey.vars.get(owner) ?? []), ...node.declarations])
      ts.forEachChild(node, visit)
      owner = outerOwner
      isInLoop = wasInLoop
    }
    visit(file)
  }
  return survey
})
