// The parts of DeviceScript's compiler that the patches touch, in its own names. It has no types.
import type * as TypeScript from "typescript-4"
import type {
  CompilerHost,
  CompilerSymbols,
  FunctionSymbol,
  Symbols,
  VariableSymbol,
} from "../devs-types"

/** What export-internals.patch hands out. */
export interface Internals {
  ts: typeof TypeScript & {
    getEnclosingBlockScopeContainer(node: TypeScript.Node): TypeScript.Node
  }
  Program: { prototype: Program }
  Variable: { prototype: Variable }
}

/** Whatever a name in the source stands for. */
export interface Cell {
  emit(): unknown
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
  emitExpr(expression: TypeScript.Expression): unknown
  /** Lays out the image, once every function has its code. */
  serialize(): { binary: Uint8Array; dbg: CompilerSymbols }
}
