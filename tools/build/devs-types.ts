// What is used here of DeviceScript's compiler, which comes with no types.
import type { FunctionInfo } from "../../lib/program"
import type { Pass } from "./optimizer/optimize"
import type { Internals } from "./patches/internals"

export interface VariableSymbol {
  name: string
  type: "arg" | "loc" | "glb" | "tmp"
  /** The block that declares it, and the end of its declaration, as offsets in a source. */
  scope?: { path: string; start: number; end: number; setAt?: number; isLoop: boolean }
  /** Where a variable of an inlined call is. Any other's slot is its index in its list. */
  heldIn?: { slot: number } | { global: number } | { code: string }
}

export interface FunctionSymbol extends FunctionInfo {
  slots: VariableSymbol[]
  /** The constants that were folded into the code, and so have no slot. */
  constVars: Record<string, number | boolean | string | null | { special: string }>
}

/** All that the compiler records of an image. Paths are the staged ones. */
export interface Symbols {
  functions: FunctionSymbol[]
  globals: VariableSymbol[]
  sources: { path: string; length: number; text: string }[]
  srcmap: number[]
  /** Where a debugger stops for each line, in the order of the code. Several may share an instruction. */
  stops: [pc: number, position: number, functionIndex: number, isFirstOnLine: boolean][]
}

/** Microsoft's debugger knows nothing of inlining, so the compiler's `functions` are only the real ones. */
export interface CompilerSymbols extends Symbols {
  withInlined?: FunctionSymbol[]
  binary: { hex: string }
}

export interface Diagnostic {
  /** 0 is a warning, and 1 an error. */
  category: number
  filename: string
  line: number
  formatted: string
}

export interface ServiceSpec {
  shortId: string
  catalog?: boolean
  errors?: { file: string; line: number; message: string }[]
}

export interface BuildConfig {
  services: ServiceSpec[]
}

export interface CompilerHost {
  /** Throws if there is no such file. */
  read(path: string): string
  write(): void
  log(): void
  error(): void
  verifyBytecode(): void
  resolvePath(path: string): string
  relativePath(path: string): string
  isBasicOutput(): boolean
  getConfig(): BuildConfig
  /** Not DeviceScript's: the optimizer's passes, if not those that leave a program debuggable. */
  passes?: readonly Pass[]
}

/** A bytecode statement. The VM's stack is empty before each, so each is a safe place to stop. */
export interface Statement {
  opcode: number
  index: number
  /** From the start of its function. */
  pc: number
  pcEnd: number
  jmpTrg?: Statement
}

/** An image, disassembled. */
export interface Image {
  functions: { imgOffset: number; toStmts(): Statement[] }[]
  /** Table 0 has the buffers, and the others have strings. */
  getString(table: number, index: number): string | Uint8Array | undefined
  srcmap: {
    resolvePos(position: number): {
      line: number
      col: number
      filepos: number
      src: { index: number }
    }
  }
}

export interface Devs {
  compileWithHost(
    entry: string,
    host: CompilerHost,
  ): { success: boolean; binary: Uint8Array; dbg: CompilerSymbols; diagnostics: Diagnostic[] }
  resolveBuildConfig(local: {
    hwInfo: Record<string, string>
    addServices: ServiceSpec[]
    addBoards: []
  }): BuildConfig
  preludeFiles(config: BuildConfig): Record<string, string>
  parseServiceSpecificationMarkdownToJSON(
    markdown: string,
    includes: Record<string, ServiceSpec>,
    path: string,
  ): ServiceSpec
  jacdacDefaultSpecifications: ServiceSpec[]
  Image: new (symbols: Symbols & { binary: { hex: string } }) => Image
  stmtIsFinal(opcode: number): boolean
  BUILTIN_OBJECT__VAL: string[]
  internals(): Internals
}
