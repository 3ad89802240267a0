import { toHex } from "../../lib/bytes"
import type { CompiledProgram } from "../build/compiler"
import { loadDevs } from "../build/devs-bundle"
import type { FunctionSymbol, Image, Statement, Symbols } from "../build/devs-types"

/** A place in one of the program's sources. */
export interface Place {
  /** Its index in the symbols. */
  source: number
  line: number
  column: number
  offset: number
}

/** A statement at which a person would expect to stop. */
export interface Stop extends Place {
  pc: number
  fn: FunctionSymbol
}

const JUMP = 13
const TRY = 80

/** Goes between a program's instructions and its lines of source. */
export class CodeMap {
  readonly symbols: Symbols
  readonly image: Image
  private readonly stops = new Map<Statement, Stop>()

  constructor({ bytes, symbols }: CompiledProgram) {
    this.symbols = symbols
    this.image = new (loadDevs().Image)({ ...symbols, binary: { hex: toHex(bytes) } })
    symbols.functions.forEach((fn, index) => {
      for (const statement of this.image.functions[index].toStmts()) {
        const place = this.placeOfPosition(statement.srcPos)
        if (this.isWritten(statement, fn, place)) {
          this.stops.set(statement, { ...place, pc: fn.startpc + statement.pc, fn })
        }
      }
    })
  }

  placeOf(pc: number): Place {
    return this.placeOfPosition(this.image.srcmap.resolvePc(pc)[0])
  }

  functionAt(pc: number): FunctionSymbol {
    const { functions } = this.symbols
    return functions.findLast(({ startpc }) => startpc <= pc) ?? functions[0]
  }

  /** The function that another is written in. */
  parentOf(fn: FunctionSymbol): FunctionSymbol {
    const around = fn.location ? this.functionsAround(fn.location[0]) : []
    return around.find((other) => other !== fn) ?? this.symbols.functions[0]
  }

  /** Where a breakpoint on a line takes effect: there, or at the next code in the same function. */
  stopFor(source: number, line: number): Stop | undefined {
    const stops = [...this.stops.values()].filter((s) => s.source === source && s.line >= line)
    if (!stops.length) return undefined
    const nearest = stops.reduce((a, b) => (b.offset < a.offset ? b : a))
    const { location } = nearest.fn
    const startsAbove = location && this.placeOfPosition(location[0]).line <= line
    const isTopLevel = nearest.fn === this.symbols.functions[0]
    if (nearest.line !== line && (isTopLevel || !startsAbove)) return undefined
    return stops.find(({ fn, line }) => fn === nearest.fn && line === nearest.line)
  }

  /** The first instructions on other lines that a function can reach from `pc`. */
  nextStops(pc: number): number[] {
    const fn = this.functionAt(pc)
    const statements = this.image.functions[this.symbols.functions.indexOf(fn)].toStmts()
    const from = this.placeOf(pc)
    const first = statements.find(({ pcEnd }) => fn.startpc + pcEnd > pc)
    const reached = new Set([first])
    const found: number[] = []
    for (const statement of reached) {
      if (!statement) continue
      const stop = statement === first ? undefined : this.stops.get(statement)
      if (stop && (stop.line !== from.line || stop.source !== from.source)) {
        found.push(stop.pc)
        continue
      }
      if (statement.opcode !== TRY) reached.add(statement.jmpTrg)
      if (!loadDevs().stmtIsFinal(statement.opcode)) reached.add(statements[statement.index + 1])
    }
    return found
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

  /** The compiler adds jumps and returns, and gives them the place of the `if`, loop or function. */
  private isWritten({ opcode, srcPos }: Statement, fn: FunctionSymbol, place: Place): boolean {
    const { text } = this.symbols.sources[place.source]
    if (opcode === JUMP) return /^(break|continue|return)\b/.test(text.substr(place.offset, 9))
    return srcPos !== fn.location?.[0]
  }

  private placeOfPosition(position: number): Place {
    const { src, line, col, filepos } = this.image.srcmap.resolvePos(position)
    return { source: src.index, line, column: col, offset: filepos }
  }
}
