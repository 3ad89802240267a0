// A closure on the VM sees its function's frame, where a loop's variable has one slot for all turns. So a
// closure in a loop is made by a small function, whose frame keeps this turn's values. A variable that may
// change after that is kept in a box, an array of one element, and each turn has a new box.
import type * as TypeScript from "typescript-4"
import type { Declaration, Node } from "typescript-4"
import { Op } from "../optimizer/ops"
import {
  type Internals,
  type Procedure,
  type Program,
  type Value,
  type Variable,
  VariableKind,
} from "../patches/internals"
import { call, innerFunction, override, perProgram, refuse } from "./emitter"
import { surveyOf } from "./survey"

/** An array's methods that have done with their callback when they return. */
const CALLS_AT_ONCE =
  /^#?(Readonly)?Array(Constructor)?\.(map|flatMap|filter|forEach|some|every|find\w*|reduce\w*|sort|toSorted|from)$/

const capturesOf = perProgram((program) => {
  const { ts } = program.internals
  const byClosure = new Map<Node, Set<Declaration>>()
  const boxed = new Set<Declaration>()
  for (const closure of surveyOf(program).closuresInLoops) {
    if (isCalledAtOnce(program, closure)) continue
    const captured = new Set<Declaration>()
    for (const [, declaration] of namesIn(program, closure)) {
      const isOutside = declaration.pos < closure.pos || declaration.end > closure.end
      const isPerTurn =
        ts.isFunctionDeclaration(declaration) || ts.isBlockOrCatchScoped(declaration)
      if ((isOutside || declaration === closure) && isPerTurn && program.isInLoop(declaration))
        if (ownerOf(program, declaration) === ownerOf(program, closure)) captured.add(declaration)
    }
    byClosure.set(closure, captured)
    for (const each of captured) if (mayChangeAfter(program, each, closure)) boxed.add(each)
  }
  return { byClosure, boxed, copies: new Map<Procedure, Map<Variable, Variable>>() }
})

function ownerOf({ internals: { ts } }: Program, node: Node): Node | undefined {
  return ts.findAncestor(node.parent, ts.isFunctionLike)
}

function descendants({ internals: { ts } }: Program, root: Node): Node[] {
  const nodes = [root]
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child))
  return nodes
}

/** Each name that is used inside a node, with its declaration. */
function namesIn(program: Program, root: Node): [Node, Declaration][] {
  const { ts } = program.internals
  return descendants(program, root).flatMap((node): [Node, Declaration][] => {
    if (!ts.isIdentifier(node) || node === (root as TypeScript.NamedDeclaration).name) return []
    const declaration = program.getSymAtLocation(node)?.valueDeclaration
    return declaration ? [[node, declaration]] : []
  })
}

function isCalledAtOnce(program: Program, closure: Node): boolean {
  const { ts } = program.internals
  const isCallback = (each: TypeScript.FunctionLikeDeclaration): boolean => {
    const { parent } = each
    if (!ts.isCallExpression(parent) || each.asteriskToken) return false
    const method = program.nodeName(parent.expression) ?? ""
    return CALLS_AT_ONCE.test(method) && each === parent.arguments[method.endsWith(".from") ? 1 : 0]
  }
  return descendants(program, closure).filter(ts.isFunctionLikeDeclaration).every(isCallback)
}

function mayChangeAfter(program: Program, declaration: Declaration, closure: Node): boolean {
  const { ts } = program.internals
  const scope = ts.getEnclosingBlockScopeContainer(declaration)
  const isHoisted =
    ts.isFunctionDeclaration(closure) && ts.getEnclosingBlockScopeContainer(closure) === scope
  if (isHoisted || ts.getRootDeclaration(declaration).end > closure.pos) return true
  // The `i++` of a `for` changes the next turn's variable.
  const step = ts.isForStatement(scope) ? scope.incrementor : undefined
  return namesIn(program, scope).some(
    ([name, declared]) =>
      declared === declaration &&
      ts.isAssignmentTarget(name) &&
      !ts.findAncestor(name, (node) => node === step),
  )
}

/** The variable, or the copy of it that the current function sees. */
function seenAs(program: Program, variable: Variable, use?: Node): Variable {
  if (!variable.parentProc) return variable
  for (let proc: Procedure | undefined = program.proc; proc; proc = proc.parentProc) {
    const seen =
      proc === variable.parentProc ? variable : capturesOf(program).copies.get(proc)?.get(variable)
    if (seen) return seen
  }
  refuse(
    use ?? program.lastNode,
    `A class cannot use ${variable.getName()}, a variable of the code around it. Pass it to the constructor.`,
  )
}

function loadSlot(program: Program, variable: Variable, use?: Node): Value {
  const seen = seenAs(program, variable, use)
  return seen.emitViaClosure(program.writer, program.getClosureLevel(seen))
}

function storeSlot(program: Program, variable: Variable, value: Value): void {
  const seen = seenAs(program, variable)
  seen.store(program.writer, value, program.getClosureLevel(seen))
}

function variablesOf(program: Program, declarations: Iterable<Declaration>): Variable[] {
  // A constant that is folded has no variable.
  return [...declarations]
    .map((each) => program.getCellAtLocation(each))
    .filter((cell): cell is Variable => cell instanceof program.internals.Variable)
}

export function boxedIn(program: Program, scope: Node): Declaration[] {
  const { ts } = program.internals
  return [...capturesOf(program).boxed].filter(
    (each) => ts.getEnclosingBlockScopeContainer(each) === scope,
  )
}

/** Gives a scope's variables new boxes, which are empty unless they are to `keep` their values. */
export function renewBoxes(program: Program, scope: Node, keep = false): void {
  for (const variable of variablesOf(program, boxedIn(program, scope))) {
    const value = keep && program.emitLoad(scope, variable)
    program.writer.emitStmt(Op.NewArray, program.internals.literal(1))
    storeSlot(program, variable, program.retVal())
    if (value) program.emitStore(variable, value)
  }
}

export function lowerLoopVariables(internals: Internals): void {
  const { ts, literal, Variable } = internals
  const isBoxed = (program: Program, { definition }: Variable): boolean =>
    capturesOf(program).boxed.has(definition!)

  override(internals, "emitLoad", (program, _, use, variable) => {
    const slot = loadSlot(program, variable, use)
    return isBoxed(program, variable) ? program.writer.emitIndex(slot, literal(0)) : slot
  })
  override(internals, "emitStore", (program, _, variable, value) => {
    if (!isBoxed(program, variable)) return storeSlot(program, variable, value)
    program.writer.emitStmt(Op.StoreIndex, loadSlot(program, variable), literal(0), value)
  })
  override(internals, "emitBlock", (program, usual, block) => {
    if (boxedIn(program, block).length) {
      block.statements.forEach(program.assignCellsToStmt, program)
      renewBoxes(program, block)
    }
    usual()
  })

  override(internals, "emitFunctionExpr", (program, usual, node) => {
    const { byClosure, copies } = capturesOf(program)
    const captured = variablesOf(program, byClosure.get(node) ?? [])
    // The name in `function walk() {…}` as an expression is a variable that only the function sees.
    const callsItself =
      ts.isFunctionExpression(node) &&
      node.name &&
      namesIn(program, node).some(([, declaration]) => declaration === node)
    if (!captured.length && !callsItself) return usual()

    const maker = innerFunction(program, node, "inline", (proc) => {
      const copyOf = ({ definition }: Variable): Variable =>
        new Variable(definition, VariableKind.Parameter, proc)
      copies.set(proc, new Map(captured.map((each) => [each, copyOf(each)])))
      let closure = usual()
      if (callsItself) {
        const self = new Variable(node, VariableKind.Local, proc)
        program.assignCell(node, self)
        program.emitStore(self, closure)
        closure = self.emit(proc.writer)
      }
      proc.writer.emitStmt(Op.Return, closure)
    })
    return call(program, maker, ...captured.map((each) => loadSlot(program, each)))
  })
}
