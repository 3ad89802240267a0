// The parts of DeviceScript's compiler that the patches touch, in its own names. It has no types.
import type * as TypeScript from "typescript-4"
import type {
  CompilerHost,
  CompilerSymbols,
  FunctionSymbol,
  Symbols,
  VariableSymbol,
} from "../devs-types"
import type { Op } from "../optimizer/ops"

/** What export-internals.patch hands out. */
export interface Internals {
  ts: typeof TypeScript & {
    getEnclosingBlockScopeContainer(node: TypeScript.Node): TypeScript.Node
  }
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
  getName(): string
}

export interface Variable extends Cell {
  /** Null for a parameter that the compiler adds, such as `this`. */
  definition: TypeScript.NamedDeclaration | null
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
}

/** One compilation. */
export interface Program {
  host: CompilerHost
  checker: TypeScript.TypeChecker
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
  serializeSpecs(): unknown
  /** Lays out the image, once every function has its code. */
  serialize(): { binary: Uint8Array; dbg: CompilerSymbols }
}
