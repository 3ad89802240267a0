import { Op, SMALL_NUMBER } from "../../src/games/story/table-rules"
import { SPACE } from "../../src/games/story/text-rules"
import { TABLE_LIMITS } from "../assets/table-size"
import {
  FAR_JUMP_BYTES,
  linkOneTable,
  linkSeveralTables,
  roomFor,
  type Tables,
} from "./code-tables"
import type { Dictionary } from "./dictionary"
import { kindsOf } from "./kinds"
import { numberParts, type Part, u16 } from "./linker"
import type { Cell, Instruction, Label, Listing, Value } from "./listing"
import { BOXED, keepsOrigins, Kind, PLAIN, successors } from "./listing"
import { fieldOperand, type Frames, type Layout } from "./memory"
import { OPERATORS } from "./operators"
import { MAX_RUN } from "./patterns"

/** All that a table is made from. */
export interface Blueprint {
  listing: Listing
  layout: Layout
  frames: Frames
  dictionary: Dictionary
}

export interface Assembly extends Tables {
  /** The instructions that it has, which say what features it needs. */
  ops: Set<Op>
}

type Of<Is> = Instruction & { is: Is }

const NUMBER_OPS = {
  small: SMALL_NUMBER,
  push: Op.Push,
  add: Op.Add,
  subtract: Op.Subtract,
  multiply: Op.Multiply,
}
/** A shorter run takes less room spelt out again. */
const SHORTEST_REPEAT = 4

/**
 * Writes a story's table, or several if one would have over `tableBytes`. With `marked`, entering a
 * passage is an instruction.
 */
export function assemble(
  blueprint: Blueprint,
  marked = false,
  tableBytes = TABLE_LIMITS.indexed,
): Assembly {
  const whole = new Assembler(blueprint, marked).run(Infinity)
  if (whole.table.length <= tableBytes) return whole
  // The features must not depend on where the cuts fall, which marks would move.
  return { ...new Assembler(blueprint, marked).run(tableBytes), ops: whole.ops }
}

/** A run's letters, without the space that may end it. */
export function lettersOf({ bytes }: Of<"words">): Uint8Array {
  return bytes.at(-1) === SPACE ? bytes.subarray(0, -1) : bytes
}

const push = (value: number): Part[] => numberParts(value, NUMBER_OPS)
const isLineBreak = (one?: Instruction): boolean => one?.is === "layout" && one.op === Op.LineBreak

class Assembler {
  private readonly ops = new Set<Op>()
  private readonly instructions: Instruction[]
  private readonly jumpedTo = new Set<number>()
  private readonly runs = new Map<string, number>()
  /** The instruction being encoded. Encoding may take in the ones after it too. */
  private index = 0

  constructor(
    private readonly blueprint: Blueprint,
    private readonly marked: boolean,
  ) {
    const { listing } = blueprint
    this.instructions = listing.instructions
    this.instructions.forEach(({ is }, at) => {
      const goesOn = is !== "jump" && is !== "switch"
      for (const next of successors(listing, at).slice(Number(goesOn))) this.jumpedTo.add(next)
    })
  }

  /** Cuts the code into tables of up to `tableBytes`, unless that is Infinity. */
  run(tableBytes: number): Assembly {
    const { listing, layout, frames } = this.blueprint
    const encoded = this.instructions.map((): Part[] => [])
    const starts = [0]
    let size = 0
    for (; this.index < encoded.length; this.index += 1) {
      const { index } = this
      encoded[index] = this.encode(this.instructions[index])
      if (size + roomFor(encoded[index]) + FAR_JUMP_BYTES > tableBytes) {
        // It starts the next table, where it cannot repeat a run of this one.
        starts.push(index)
        size = 0
        this.runs.clear()
        this.index = index
        encoded[index] = this.encode(this.instructions[index])
      }
      size += roomFor(encoded[index])
    }
    const places = listing.places.flatMap(({ label }, place) => [
      this.addressOf(label),
      frames.kept[place],
    ])
    const header = [layout.words, ...places]
    const tables =
      tableBytes === Infinity
        ? linkOneTable(header, encoded)
        : linkSeveralTables(header, encoded, starts, tableBytes)
    return { ...tables, ops: this.ops }
  }

  /** The next instruction, if it can only be reached from this one. */
  private following(): Instruction | undefined {
    return this.jumpedTo.has(this.index + 1) ? undefined : this.instructions[this.index + 1]
  }

  private op(op: Op, operand: number | Part = 0): Part[] {
    this.ops.add(op)
    if (op >= Op.Not) return [op]
    return typeof operand === "number" ? [op, ...u16(operand)] : [op, operand]
  }

  private addressOf({ at }: Label): Part {
    const one = this.instructions[at]
    return { instruction: one.is === "jump" ? one.target.at : at }
  }

  private encode(one: Instruction): Part[] {
    const { frames, dictionary } = this.blueprint
    switch (one.is) {
      case "nothing":
        return []
      case "enter":
        return this.marked ? [Op.Mark] : []
      case "frame":
        return frames.liveAt(this.index).flatMap((temp) => [...push(0), ...this.put(temp, true)])
      case "words":
        return this.words(one)
      case "layout":
        // One line break does as well as two, and whatever jumps to the first comes to the second.
        return isLineBreak(one) && isLineBreak(this.instructions[this.index + 1])
          ? []
          : this.op(one.op)
      case "stop":
        return [one.op]
      case "media":
        return this.marked ? [] : this.op(one.op, { data: one.bytes })
      case "print":
        if (one.value.kinds === Kind.Name) return [Op.PrintName]
        return this.op(one.value.kinds & BOXED ? Op.PrintAny : Op.Print)
      case "number":
      case "truth":
        return this.constant(one.value)
      case "name":
        return one.value.kinds === Kind.Text ? this.op(Op.Name) : this.constant(0)
      case "op":
        return this.op(one.op, one.operand)
      case "operate":
        return this.operate(one)
      case "load":
        return this.load(one.cell)
      case "store":
        return this.store(one)
      case "count":
        return this.isKept(one.cell) ? this.op(Op.Count, this.operandOf(one.cell)) : []
      case "ref":
        return this.op(
          one.cell.role === "temp" ? Op.RefLocal : Op.RefWord,
          this.operandOf(one.cell),
        )
      case "jump":
      case "fork":
        return this.op(one.is === "jump" ? Op.Jump : Op.Fork, this.addressOf(one.target))
      case "branch":
        return [...this.test(one.condition), Op.JumpIf, this.addressOf(one.target)]
      case "switch":
        return [
          ...this.op(Op.Skip, one.targets.length - 1),
          ...one.targets.flatMap((target) => [Op.Jump, this.addressOf(target)]),
        ]
      case "offer": {
        const test = this.test(one.condition)
        if (one.text === "draft") return [...test, ...this.op(Op.OfferDraft, one.place)]
        if (one.text === "fallback") return [...test, ...this.op(Op.Fallback, one.place)]
        const packed = dictionary.pack(one.text)
        return [...test, ...this.op(Op.Offer, one.place), packed.length, ...packed]
      }
      case "call":
        return [...push(one.place), Op.Call, this.addressOf(one.target)]
      case "return":
        return [Op.Return]
      case "leave":
        return this.op(Op.Leave)
    }
  }

  private words(one: Of<"words">): Part[] {
    const letters = lettersOf(one)
    const packed = this.blueprint.dictionary.pack(letters)
    const key = Buffer.from(packed).toString("latin1")
    const earlier = this.runs.get(key)
    let last = letters.length < one.bytes.length ? Op.WordsAndSpace : Op.Words
    if (last === Op.Words && earlier !== undefined) {
      return this.op(Op.Repeat, { instruction: earlier, offset: 1 })
    }
    if (packed.length >= SHORTEST_REPEAT && packed.length <= MAX_RUN) this.runs.set(key, this.index)
    if (last === Op.Words && isLineBreak(this.following())) {
      last = Op.Line
      this.index += 1
    }
    const parts: Part[] = []
    for (let at = 0; at < packed.length; at += MAX_RUN) {
      const run = packed.subarray(at, at + MAX_RUN)
      parts.push(at + MAX_RUN < packed.length ? Op.Words : last, run.length, ...run)
    }
    return parts
  }

  private constant(value: number | boolean): Part[] {
    const next = this.following()
    const target = next?.is === "store" ? next : undefined
    const asNumber = typeof value === "number" || (!!target && this.holdsNumbers(target.cell))
    // The memory starts as zeros.
    if (asNumber && !value && target?.declares && target.cell.role === "global") {
      this.index += 1
      return []
    }
    return asNumber ? push(Number(value)) : [...push(Number(!value)), Op.Not]
  }

  private operate({ name, operands }: Of<"operate">): Part[] {
    const { op } = OPERATORS[name]
    if (op === Op.IsTrue) return this.test(operands[0])
    if (op < Op.Not) return this.op(op)
    if (kindsOf(operands) & ~PLAIN) return this.op(Op.Mixed, op)
    if (op === Op.Negate) return [...push(-1), Op.Multiply]
    if (op > Op.Negate && op <= Op.Whole) return [...push(0), Op.Add]
    return op <= Op.Roll ? [op] : this.op(Op.Mixed, op)
  }

  private test({ kinds }: Value): Part[] {
    return kinds & BOXED ? this.op(Op.IsTrue) : []
  }

  private load(cell: Cell): Part[] {
    const operand = this.operandOf(cell)
    if (cell.role === "temp") return this.op(cell.isRef ? Op.LoadThrough : Op.LoadLocal, operand)
    if (this.isWholeWord(cell)) return this.op(Op.LoadWord, operand)
    const next = this.following()
    if (next?.is === "operate" && next.name === "!") {
      this.index += 1
      return this.op(Op.IsZero, operand)
    }
    return this.op(cell.kinds === Kind.Truth ? Op.LoadFlag : Op.Load, operand)
  }

  private store(one: Of<"store">): Part[] {
    const { cell, value, declares } = one
    if (!this.isKept(cell)) return [Op.Drop]
    const isField = cell.role !== "temp" && !this.isWholeWord(cell)
    const needsNumber = value.kinds & Kind.Truth && !isField && this.holdsNumbers(cell)
    return [
      ...(keepsOrigins(one) ? [...this.load(cell), ...this.op(Op.KeepOrigins)] : []),
      ...(needsNumber ? [...push(0), Op.Add] : []),
      ...this.put(cell, declares),
    ]
  }

  private put(cell: Cell, declares: boolean): Part[] {
    const inFrame = cell.isRef ? (declares ? Op.Bind : Op.StoreThrough) : Op.StoreLocal
    const inMemory = this.isWholeWord(cell) ? Op.StoreWord : Op.Store
    return this.op(cell.role === "temp" ? inFrame : inMemory, this.operandOf(cell))
  }

  private isKept(cell: Cell): boolean {
    return cell.role === "temp" || this.blueprint.layout.fields.has(cell)
  }

  private isWholeWord(cell: Cell): boolean {
    return this.blueprint.layout.fields.get(cell)?.bits === 32
  }

  private holdsNumbers(cell: Cell): boolean {
    const { fields, plainWords, isTagged } = this.blueprint.layout
    return cell.role === "temp" ? !isTagged : (fields.get(cell)?.word ?? 0) < plainWords
  }

  private operandOf(cell: Cell): number {
    const field = this.blueprint.layout.fields.get(cell)
    if (!field) return this.blueprint.frames.slots.get(cell) ?? 0
    return field.bits === 32 ? field.word : fieldOperand(field)
  }
}
