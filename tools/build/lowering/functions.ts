// Overloads, `this` in inner functions, patterns as parameters, and `var`.
import type * as TypeScript from "typescript-4"
import type { Node } from "typescript-4"
import { Op } from "../optimizer/ops"
import type { Internals, Program } from "../patches/internals"
import { classOf, hasBody } from "./class-members"
import { override, refuse } from "./emitter"
import { assignTo } from "./patterns"
import { surveyOf } from "./survey"

export function lowerFunctions(internals: Internals): void {
  const { ts, FunctionDecl } = internals

  override(internals, "assignCellsToStmt", (program, usual, node) => {
    if (!ts.isFunctionDeclaration(node)) return usual()
    if (!hasBody(node) && program.getSymAtLocation(node)?.declarations?.some(hasBody)) return
    if (node.name) usual()
    else if (!program.getCellAtLocation(node))
      program.assignCell(
        node,
        Object.assign(new FunctionDecl(node, program.functions), { _name: "default" }),
      )
  })
  override(internals, "emitFunctionDeclaration", (program, _, node) => {
    if (hasBody(node) && !program.isTopLevel(node))
      program.emitStore(program.getVarAtLocation(node), program.emitFunctionExpr(node))
  })
  override(internals, "isFundecl", (_, __, node) => ts.isFunctionLike(node))

  override(internals, "emitParameters", (program, usual, node, proc) => {
    if (ts.isAccessor(node) || surveyOf(program).usersOfThis.has(node)) proc.isMethod = true
    if (node.parameters.every(({ name }) => ts.isIdentifier(name))) return usual()

    const { writer } = program
    if (proc.isMethod && node.parameters[0].name.getText() !== "this")
      program.addParameter(proc, "this")
    proc.hasRest = ts.hasRestParameter(node)
    const variables = node.parameters.map((each) =>
      program.addParameter(proc, ts.isIdentifier(each.name) ? each : "obj"),
    )
    node.parameters.forEach((parameter, index) => {
      const { name, initializer } = parameter
      const variable = variables[index]
      program.withLocation(parameter, () => {
        if (initializer) {
          writer.emitIfAndPop(writer.emitExpr(Op.IsUndefined, variable.emit(writer)), () =>
            program.emitStore(variable, program.emitExpr(initializer)),
          )
        }
        if (ts.isIdentifier(name)) return
        program.assignVariableCells(parameter)
        const value = variable.emit(writer)
        value.assumeStateless()
        assignTo(program, name, value)
      })
    })
  })

  override(internals, "emitThisExpression", (program, usual, node) => {
    // The compiler also asks for a constructor's `this` by the class or a field.
    if (ts.isClassLike(node) || ts.isClassElement(node) || ts.isParameter(node)) return usual()
    const container = ts.getThisContainer(node, false)
    if (ts.isStatic(container) && !ts.isFunctionLike(container))
      return classOf(program, container.parent as TypeScript.ClassLikeDeclaration).emit(
        program.writer,
      )
    let owner = program.proc
    while (owner.parentProc && !owner.usesThis) owner = owner.parentProc
    if (!owner.usesThis)
      refuse(node, "There is no `this` outside a class or a method. Name the object.")
    return owner === program.proc ? usual() : program.emitLoad(node, owner.params[0])
  })

  lowerVar(internals)
}

/** A `var` belongs to its whole function, or to its whole file. */
function lowerVar(internals: Internals): void {
  const { ts } = internals
  const isVar = (node: Node): boolean =>
    ts.isVariableDeclarationList(node) && !(node.flags & ts.NodeFlags.BlockScoped)
  const hoist = (program: Program, owner: Node): void =>
    surveyOf(program).vars.get(owner)?.forEach(program.assignVariableCells, program)

  override(internals, "isTopLevel", (_, usual, node) =>
    ts.isVariableDeclaration(node) && isVar(node.parent)
      ? !ts.findAncestor(node, ts.isFunctionLike)
      : usual(),
  )
  override(internals, "emitProgram", (program, usual, tree) => {
    for (const file of tree.getSourceFiles()) hoist(program, file)
    usual()
  })
  override(internals, "emitFunctionBody", (program, usual, node) => {
    hoist(program, node)
    usual()
  })
  override(internals, "emitVariableDeclarationList", (program, usual, list) => {
    if (!isVar(list)) return usual()
    for (const declaration of list.declarations) {
      program.assignVariableCells(declaration)
      const { name, initializer } = declaration
      if (initializer) assignTo(program, name, program.emitExpr(initializer))
    }
  })
}
