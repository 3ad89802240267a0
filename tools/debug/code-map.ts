import { toHex } from "../../lib/bytes"
import { type CodePoint, callsTo, pointAt } from "../../lib/program"
import type { CompiledProgram } from "../build/compiler"
import { loadDevs } from "../build/devs-bundle"
import type { FunctionSymbol, Image, Statement, Symbols } from "../build/devs-types"
import { Op } from "../build/optimizer/ops"

/** A place in one of the program's sources. */
export interface Place {
  /** Its index in the symbols. */
  source: number
  line: number
  column: number
  offset: number
}

/** A place in a function, and the instruction that the VM is at there. */
export interface Spot extends Place {
  pc: number
  fn: FunctionSymbol
  point: CodePoint
  /** Only for a stop: a spot at which a person expects one. Where a call is inlined, several share a `pc`. */
  isFirstOnLine?: boolean
}

/** Goes between a program's instructions and its lines of source. */
export class CodeMap {
  readonly symbols: Symbols
  readonly image: Image
  private readonly stops: Spot[]

  constructor({ bytes, symbols }: CompiledProgram) {
    this.symbols = symbols
    this.image = new (loadDevs().Image)({ ...symbols, binary: { hex: toHex(bytes) } })
    this.stops = symbols.stops.map(([pc, position, index, isFirstOnLine]) => ({
      ...this.spotOf({ index, position }, pc),
      isFirstOnLine,
    }))
  }

  /** Where the instruction that covers `pc` was written. */
  spotAt(pc: number): Spot {
    return this.spotOf(pointAt(this.symbols, pc), pc)
  }

  /** In the order in which the source passes them. */
  stopsAt(pc: number): Spot[] {
    return this.stops.filter((stop) => stop.pc === pc)
  }

  /** A spot, and then each inlined call that it is within. All of them have the one frame in the VM. */
  withCallers(spot: Spot): Spot[] {
    const [, ...calls] = callsTo(this.symbols, spot.point)
    return [spot, ...calls.map((point) => this.spotOf(point, spot.pc))]
  }

  /** The function that another is written in. */
  parentOf(fn: FunctionSymbol): FunctionSymbol {
    const around = fn.location ? this.functionsAround(fn.location[0]) : []
    return around.find((other) => other !== fn) ?? this.symbols.functions[0]
  }

  /**
   * Where a breakpoint on a line takes effect: there, or at the next code in the same function. A function
   * that is inlined in several places has a stop in each.
   */
  stopsFor(source: number, line: number): Spot[] {
    const stops = this.stops.filter((s) => s.isFirstOnLine && s.source === source && s.line >= line)
    if (!stops.length) return []
    const nearest = stops.reduce((a, b) => (b.offset < a.offset ? b : a))
    const { location } = nearest.fn
    const startsAbove = location && this.placeOf(location[0]).line <= line
    const isTopLevel = nearest.fn === this.symbols.functions[0]
    if (nearest.line !== line && (isTopLevel || !startsAbove)) return []
    return stops.filter(({ offset }) => offset === nearest.offset)
  }

  /** The statement that covers `pc`, as written, and with its first instruction as the `pc`. */
  statementAt(pc: number): Spot {
    const { start, statement } = this.disassembled(pc)
    // Its last instruction is its own. The others may work out the result of an inlined call.
    return { ...this.spotAt(start + statement.pcEnd - 1), pc: start + statement.pc }
  }

  /** The starts of the statements that can run next in the same frame, after the one that covers `pc`. */
  successors(pc: number): number[] {
    const { start, statement, following } = this.disassembled(pc)
    const goesOn = statement.opcode === Op.Rethrow || !loadDevs().stmtIsFinal(statement.opcode)
    const next = [statement.opcode !== Op.Try && statement.jmpTrg, goesOn && following]
    return next.flatMap((each) => (each ? start + each.pc : []))
  }

  private disassembled(pc: number): { start: number; statement: Statement; following?: Statement } {
    const index = this.symbols.functions.findLastIndex(
      ({ startpc, inlined }) => !inlined && startpc <= pc,
    )
    const start = this.symbols.functions[index].startpc
    const statements = this.image.functions[index].toStmts()
    const statement = statements.findLast((each) => start + each.pc <= pc)!
    return { start, statement, following: statements[statement.index + 1] }
  }

  private spotOf(point: CodePoint, pc: number): Spot {
    return { ...this.placeOf(point.position), pc, fn: this.symbols.functions[point.index], point }
  }

  /** From the inside out. */
  private functionsAround(position: number): FunctionSymbol[] {
    const holds = ([start, length] = [0, 0]): boolean =>
      position >= start && position < start + length
    return this.symbols.functions
      .slice(1)
      .filter(({ location }) => holds(location))
      .sort((a, b) => (a.location?.[1] ?? 0) - (b.location?.[1] ?? 0))
  }

  placeOf(position: number): Place {
    const { src, line, col, filepos } = this.image.srcmap.resolvePos(position)
    return { source: src.index, line, column: col, offset: filepos }
  }
}
