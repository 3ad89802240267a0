// The parts of DeviceScript's compiler that the patches touch, in its own names. It has no types.
import type * as CurrentTypeScript from "typescript"
import type * as TypeScript from "typescript-4"
import type {
  CompilerHost,
  CompilerSymbols,
  FunctionSymbol,
  Symbols,
  VariableSymbol,
} from "../devs-types"
import type { Op } from "../optimizer/ops"
import type { UnlistedHelpers, UnlistedQuestions } from "./unlisted"

/** What export-internals.patch hands out. */
export interface Internals {
  ts: typeof TypeScript & UnlistedHelpers
  /** Not DeviceScript's: loads the TypeScript that editors and lint use. */
  currentTypeScript(): typeof CurrentTypeScript
  Program: { prototype: Program }
  Procedure: new (
    program: Program,
    name: string,
    source: TypeScript.Node,
    isMethod?: boolean,
  ) => Procedure
  Variable: {
    prototype: Variable
    new (
      definition: TypeScript.Node | null,
      kind: VariableKind,
      scope: Variable[] | Procedure,
      name?: string,
    ): Variable
  }
  FunctionDecl: new (definition: TypeScript.Node, scope: FunctionDecl[]) => FunctionDecl
  BUILTIN_STRING__VAL: string[]
  OpWriter: { prototype: OpWriter }
  literal(value: number | boolean | null | undefined): Value
}

export enum VariableKind {
  Global,
  This,
  Parameter,
  Temporary,
  Local,
}

/**
 * An expression that is not yet written. It must be used exactly once, by `emitExpr`, `emitStmt` or
 * `ignore`. If a statement is written first, the writer saves the value in a temporary.
 */
export interface Value {
  op: Op
  args?: Value[]
  isLiteral: boolean
  usesState: boolean
  numValue?: number
  strValue?: string
  /** How much of the VM's stack it takes to work out. */
  maxstack: number
  _cachedValue?: CachedValue
  ignore(): void
  assumeStateless(): void
}

/** A value that can be used many times, until `free` or `finalEmit`. */
export interface CachedValue {
  emit(): Value
  finalEmit(): Value
  store(value: Value): void
  free(): void
}

export interface Label {
  name: string
}

/** What `break`, `continue` and `return` may have to leave. */
export interface LoopLabels {
  tryBlock?: TypeScript.TryStatement
  topLbl?: Label
  continueLbl?: Label
  breakLbl?: Label
  /** Not DeviceScript's: a labelled statement's name and end, and what to write on leaving a loop early. */
  label?: string
  end?: Label
  close?(): void
}

/** Where a compound assignment reads and writes. */
export interface Target {
  read(): Value
  write(value: Value): void
  free(): void
}

/** A call, or a `new`. */
export interface CallLike {
  position: TypeScript.CallLikeExpression
  compiledCallExpr?: Value
  callexpr: TypeScript.Expression
  arguments: TypeScript.Expression[]
}

/** Whatever a name in the source stands for. */
export interface Cell {
  emit(writer: OpWriter): Value
}

/** A top-level function or a class. It gets its code when it is first used. */
export interface FunctionDecl extends Cell {
  definition: TypeScript.NamedDeclaration
  proc?: Procedure
  _name?: string
  /** Set for a class of the VM's, such as "#Error". */
  builtinName?: string
  /** Set once a class has been declared. */
  numCtorArgs?: number
  baseCtor?: FunctionDecl
  getName(): string
}

export interface Variable extends Cell {
  /** Null for a parameter that the compiler adds, such as `this`. */
  definition: TypeScript.NamedDeclaration | null
  /** Undefined for a global. */
  parentProc?: Procedure
  getName(): string
  emitViaClosure(writer: OpWriter, levelsOut: number): Value
  store(writer: OpWriter, value: Value, levelsOut: number): void
  /** Its slot in the frame. */
  getClosureIndex(): number
  debugInfo(): VariableSymbol
}

/** A function's code. */
export interface OpWriter {
  binary: Uint8Array
  binPtr: number
  /** The function's header in the image. */
  desc: Uint8Array
  /** Triples of a position, a length and an offset in the code. */
  srcmap: number[]
  emitExpr(op: Op, ...operands: Value[]): Value
  emitStmt(op: Op, ...operands: Value[]): void
  /** The result is `retVal()`. */
  emitCall(callee: Value, ...args: Value[]): void
  emitString(text: string | Uint8Array): Value
  emitIndex(object: Value, key: Value): Value
  emitBuiltInObject(index: number): Value
  /** Only a value that is kept `always` can be stored to, or outlive its statement. */
  cacheValue(value: Value, always?: boolean): CachedValue
  mkLabel(name: string): Label
  emitLabel(label: Label): void
  emitJump(label: Label): void
  emitJumpIfFalse(label: Label, condition: Value): void
  emitJumpIfTrue(label: Label, condition: Value): void
  emitJumpIfRetValNullish(label: Label): void
  /** A jump out of so many `try` blocks. */
  emitThrowJmp(label: Label, tries: number): void
  prog: Program
  labels: Label[]
  /** The temporaries, with null for those that are free. */
  cachedValues: (CachedValue | null)[]
  spillValue(value: Value): void
  patchLabels(...counts: number[]): unknown
  oops(message: string): void
  emitIfAndPop(condition: Value, then: () => void, otherwise?: () => void): void
}

/** A function. */
export interface Procedure {
  index: number
  name: string
  sourceNode: TypeScript.Node
  parentProc?: Procedure
  params: Variable[]
  locals: Variable[]
  constVars: FunctionSymbol["constVars"]
  writer: OpWriter
  nestedProcs: Procedure[]
  loopStack: LoopLabels[]
  isMethod?: boolean
  hasRest: boolean
  usesClosure: boolean
  readonly usesThis: boolean
  /** Not DeviceScript's: writes the code of an inner function that has no source of its own. */
  write?(): void
  addNestedProc(inner: Procedure): void
  reference(writer: OpWriter): Value
  referenceAsClosure(writer: OpWriter): Value
  dotPrototype(writer: OpWriter): Value
}

/** A Jacdac service. */
export interface Spec {
  classIdentifier: number
  packets: { name: string; identifier: number; derived?: string }[]
}

/** One compilation. */
export interface Program {
  host: CompilerHost
  /** Not DeviceScript's: the compiler that this is a compilation of. */
  internals: Internals
  checker: TypeScript.TypeChecker & UnlistedQuestions
  procs: Procedure[]
  globals: Variable[]
  asciiLiterals: string[]
  bufferLiterals: Uint8Array[]
  srcFiles: Symbols["sources"]
  getSrcLocation(node: TypeScript.Node): [position: number, length: number]
  assignCell(declaration: TypeScript.Node, cell: Cell): Cell
  tree: TypeScript.Program
  functions: FunctionDecl[]
  /** The function that is being written, and its code. */
  proc: Procedure
  writer: OpWriter
  emitExpr(expression: TypeScript.Expression): Value
  emitStmt(statement: TypeScript.Statement): void
  emitBinaryExpression(expression: TypeScript.BinaryExpression): Value
  emitUnaryExpression(expression: TypeScript.PrefixUnaryExpression): Value
  emitTemplateExpression(expression: TypeScript.TemplateExpression): Value
  emitIdentifier(name: TypeScript.Identifier): Value
  emitPropertyAccessExpression(expression: TypeScript.PropertyAccessExpression): Value
  emitElementAccessExpression(expression: TypeScript.ElementAccessExpression): Value
  emitAssignmentExpression(expression: TypeScript.BinaryExpression, isMethod?: boolean): Value
  emitAssignmentTarget(target: TypeScript.Expression): Target
  emitNewExpression(expression: TypeScript.NewExpression): Value
  emitCallLike(call: CallLike): Value
  emitGenericCall(args: readonly TypeScript.Expression[], callee: Value): Value
  emitArray(elements: readonly TypeScript.Expression[]): Value
  /** The result of the last call. */
  retVal(): Value
  constantFold(expression: TypeScript.Expression): { val: unknown } | null
  /** Names of DeviceScript's own start with `#`, as "#Math.max" and "#Array.push" do. */
  nodeName(node: TypeScript.Node): string | null
  /** Keeps a method in the image: one by its `nodeName`, or all of a name by "*name". */
  markMethodUsed(name: string): void
  reportError(node: TypeScript.Node, message: string, kind?: TypeScript.DiagnosticCategory): Value
  /** What `markMethodUsed` was given. */
  usedMethods: Record<string, boolean>
  addString(text: string): number
  usedSpecs: Spec[]
  serializeSpecs(): unknown
  handleException(node: TypeScript.Node | undefined, error: unknown): void
  printDiag(diagnostic: TypeScript.Diagnostic): void
  readonly hasErrors: boolean
  /** The statement that is being written. */
  lastNode: TypeScript.Node

  // Names
  getSymAtLocation(node: TypeScript.Node, isValue?: boolean): TypeScript.Symbol | undefined
  getCellAtLocation(node: TypeScript.Node): Cell | undefined
  getVarAtLocation(node: TypeScript.Node): Variable
  symCell(symbol: TypeScript.Symbol): Cell | undefined
  symSetCell(symbol: TypeScript.Symbol, cell: Cell): void
  assignCellsToStmt(statement: TypeScript.Statement): void
  assignVariableCells(node: TypeScript.VariableDeclaration | TypeScript.ParameterDeclaration): void
  getClosureLevel(variable: Variable): number
  emitLoad(use: TypeScript.Node, variable: Variable): Value
  emitStore(variable: Variable, value: Value): void
  emitBuiltInConstByName(name: string): Value
  forceName(name: TypeScript.Node): string
  isTopLevel(node: TypeScript.Node): boolean
  isInLoop(node: TypeScript.Node): boolean
  isFundecl(node: TypeScript.Node): boolean
  isRoleClass(symbol?: TypeScript.Symbol): boolean

  // Functions and classes
  /** The code of the modules' top levels, and the code that runs before it. */
  mainProc: Procedure
  protoProc: Procedure
  protoDefinitions: { methodName: string; names: string[]; methodDecl: TypeScript.ClassElement }[]
  withProcedure(proc: Procedure, write: (writer: OpWriter) => void): void
  withLocation(node: TypeScript.Node, write: (writer: OpWriter) => void): void
  getFunctionProc(cell: FunctionDecl): Procedure
  addParameter(proc: Procedure, source: TypeScript.ParameterDeclaration | string): Variable
  emitFunction(node: TypeScript.FunctionLikeDeclaration, proc: Procedure): void
  emitParameters(node: TypeScript.FunctionLikeDeclaration, proc: Procedure): void
  emitFunctionBody(node: TypeScript.FunctionLikeDeclaration, proc: Procedure): void
  emitFunctionExpr(node: TypeScript.FunctionLikeDeclaration): Value
  emitFunctionDeclaration(node: TypeScript.FunctionDeclaration): void
  finishRetVal(): void
  finalizeProc(proc: Procedure): void
  emitNested(outer: Procedure): void
  emitClassDeclaration(node: TypeScript.ClassLikeDeclaration): void
  emitCtor(node: TypeScript.ClassLikeDeclaration, proc: Procedure): void
  emitCtorAssignments(
    node: TypeScript.ClassLikeDeclaration,
    constructor?: TypeScript.ConstructorDeclaration,
  ): void
  emitMethod(method: TypeScript.ClassElement): void

  // Statements
  emitProgram(tree: TypeScript.Program): void
  emitBlock(block: TypeScript.Block): void
  emitVariableDeclarationList(list: TypeScript.VariableDeclarationList): void
  destructDefinition(declaration: TypeScript.VariableDeclaration, value: Value): void
  emitForStatement(node: TypeScript.ForStatement): void
  emitForInOrOfStatement(node: TypeScript.ForInOrOfStatement): void
  emitSwitchStatement(node: TypeScript.SwitchStatement): void
  emitTryCatchStatement(node: TypeScript.TryStatement): void
  emitBreakContStatement(node: TypeScript.BreakOrContinueStatement): void
  emitReturnStatement(node: TypeScript.ReturnStatement): void
  emitIgnoredExpression(expression: TypeScript.Expression): void

  // Expressions
  emitThisExpression(use: TypeScript.Node): Value
  emitObjectExpression(node: TypeScript.ObjectLiteralExpression): Value
  emitDeleteExpression(node: TypeScript.DeleteExpression): Value
  /** Gives `store` the value, and is the assignment's own value unless that `isIgnored`. */
  emitAssignResult(node: TypeScript.Expression, value: Value, store: (value: Value) => void): Value
  tryEmitIndex(node: TypeScript.AccessExpression): { obj: Value; idx: Value }
  checkAsyncFun(wanted: TypeScript.Type, given: TypeScript.Expression): void
  cloneObj(object: Value): Value
  ignore(value: Value): void
  toStringError(method: TypeScript.Node): void
  isIgnored(expression: TypeScript.Expression): boolean
  isNullOrUndefined(expression: TypeScript.Expression): boolean
  mapPostfixOp(operator: TypeScript.SyntaxKind): Op | null
  stripTypeCast(node: TypeScript.Node): TypeScript.Node
  realParent(node: TypeScript.Node): TypeScript.Node | undefined
  /** The links of the optional chains that are being written. */
  currChain: TypeScript.Node[]
  flattenChain(chain: TypeScript.Node): {
    expression: TypeScript.Expression
    chain: TypeScript.Node[]
  }

  /** Lays out the image, once every function has its code. */
  serialize(): { binary: Uint8Array; dbg: CompilerSymbols }
}
