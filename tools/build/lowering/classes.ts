// Classes wherever they stand, with every kind of member, and `super`.
import type * as TypeScript from "typescript-4"
import type { ClassElement, ClassLikeDeclaration as Class } from "typescript-4"
import { Op } from "../optimizer/ops"
import type { FunctionDecl, Internals, Procedure, Program, Value } from "../patches/internals"
import { initializeFields, initializeStatics } from "./class-fields"
import { baseOf, classOf, hasBody, isStatic, methodOf } from "./class-members"
import { atStartUp, changed, getField, override, refuse, setField } from "./emitter"
import { unbound } from "./identity"
import { memberKey } from "./keys"
import { isAuthors } from "./origins"
import { missingHalves } from "./properties"
import { surveyOf } from "./survey"

export function lowerClasses(internals: Internals): void {
  const { ts, literal } = internals
  const { emitClassDeclaration: listMethods } = internals.Program.prototype
  const constructorOf = ({ members }: Class): TypeScript.ConstructorDeclaration | undefined =>
    members.filter(ts.isConstructorDeclaration).find(hasBody)

  /** Tells the compiler a class's base and methods. A function may use a class that stands further down. */
  function declare(program: Program, node: Class): FunctionDecl {
    const cell = classOf(program, node)
    if (cell.numCtorArgs !== undefined) return cell
    const members = node.members.filter(
      (each) =>
        hasBody(each) && (ts.isMethodDeclaration(each) || ts.isConstructorDeclaration(each)),
    )
    listMethods.call(program, changed(node, { members, heritageClauses: undefined }))
    const base = (cell.baseCtor = baseOf(program, node))
    if (base && ts.isClassLike(base.definition)) declare(program, base.definition)
    if (base && !constructorOf(node)) cell.numCtorArgs = base.numCtorArgs
    return cell
  }

  function takesRest({ definition, baseCtor }: FunctionDecl): boolean {
    const own = ts.isClassLike(definition) && constructorOf(definition)
    return own ? ts.hasRestParameter(own) : !!baseCtor && takesRest(baseCtor)
  }

  override(internals, "assignCellsToStmt", (program, usual, node) =>
    ts.isClassDeclaration(node) ? void classOf(program, node) : usual(),
  )

  const evaluate = (program: Program, node: Class): FunctionDecl => {
    const cell = declare(program, node)
    initializeStatics(program, node)
    return cell
  }
  override(internals, "emitClassDeclaration", (program, _, node) => void evaluate(program, node))
  override(internals, "emitExpr", (program, usual, node) => {
    if (ts.isClassExpression(node))
      return unbound(program, evaluate(program, node).emit(program.writer))
    const isNewTarget =
      ts.isMetaProperty(node) && ts.isConstructorDeclaration(ts.getThisContainer(node, false))
    return isNewTarget && node.name.text === "target"
      ? getField(program, program.emitThisExpression(node), "constructor")
      : usual()
  })

  override(internals, "getFunctionProc", (program, usual, cell) => {
    const node = cell.definition
    if (cell.proc || !ts.isClassLike(node)) return usual()
    declare(program, node)
    const proc = (cell.proc = new internals.Procedure(program, cell.getName(), node, true))
    const written = constructorOf(node)
    if (written) program.emitFunction(written, proc)
    else if (takesRest(cell)) forwardAllArguments(program, cell, proc)
    else program.emitCtor(node, proc)
    addAccessors(program, node)
    // The VM's own `constructor` is bound to whichever object it is read from.
    if (isAuthors(node) && surveyOf(program).words.has("constructor")) {
      atStartUp(program, node, () => {
        const self = unbound(program, cell.emit(program.writer))
        setField(program, proc.dotPrototype(program.writer), "constructor", self)
      })
    }
    return proc
  })

  function forwardAllArguments(program: Program, cell: FunctionDecl, proc: Procedure): void {
    program.withProcedure(proc, (writer) => {
      program.addParameter(proc, "this")
      const all = program.addParameter(proc, "args")
      proc.hasRest = true
      writer.emitStmt(Op.CallWithArray, baseConstructor(program, cell), all.emit(writer))
      program.emitCtorAssignments(cell.definition as Class)
      writer.emitStmt(Op.Return, literal(undefined))
      program.finalizeProc(proc)
    })
  }

  function baseConstructor(program: Program, { baseCtor, definition }: FunctionDecl): Value {
    const { writer } = program
    if (!baseCtor) refuse(definition, "This class calls super(), but extends no class.")
    return writer.emitExpr(Op.Bind, baseCtor.emit(writer), program.emitThisExpression(definition))
  }

  override(internals, "emitCallLike", (program, usual, { callexpr, arguments: args }) => {
    if (callexpr.kind !== ts.SyntaxKind.SuperKeyword) return usual()
    const constructor = ts.findAncestor(callexpr, ts.isConstructorDeclaration)!
    const base = baseConstructor(program, classOf(program, constructor.parent))
    program.ignore(program.emitGenericCall(args, base))
    program.emitCtorAssignments(constructor.parent, constructor)
    return literal(undefined)
  })

  override(internals, "emitCtorAssignments", (program, usual, node, constructor) => {
    // With no members, all that is left of it is to mark the function as a constructor.
    usual(changed(node, { members: [] }), undefined)
    initializeFields(program, node, constructor)
  })

  override(internals, "emitMethod", (program, _, method) => {
    const { writer } = program
    const proc = methodOf(program, method)
    program.withLocation(method, () =>
      setField(
        program,
        homeOf(program, method),
        memberKey(program, method),
        proc.reference(writer),
      ),
    )
  })

  function homeOf(program: Program, member: ClassElement): Value {
    const self = classOf(program, member.parent as Class).emit(program.writer)
    return isStatic(program, member) ? self : getField(program, self, "prototype")
  }

  function addAccessors(program: Program, node: Class): void {
    const accessors = node.members.filter(ts.isAccessor).filter(hasBody)
    for (const accessor of accessors) {
      const methodName = memberKey(program, accessor)
      program.markMethodUsed(`*${methodName}`)
      program.protoDefinitions.push({ methodName, names: [], methodDecl: accessor })
    }
    for (const { accessor, key, emit } of missingHalves(program, accessors))
      atStartUp(program, accessor, () => setField(program, homeOf(program, accessor), key, emit()))
  }

  // It is asked of whatever stands before `.spec` or `.prototype`, which need not be a name.
  override(internals, "isRoleClass", (_, usual, symbol) => !!symbol && usual())
}
