import { Op, SMALL_NUMBER } from "../../src/games/story/rules"
import { type Cell, type Instruction, Kind, kindsOf, type Listing } from "./instructions"
import { countLimit, type Layout } from "./memory"

/** A byte, or two that will hold the address of an instruction or of data. */
type Part = number | { instruction: number; offset?: number } | { data: Uint8Array }

export interface Assembly {
  table: Buffer
  /** The address of each instruction. */
  addresses: number[]
}

const MAX_RUN = 255

/** Writes a story's table: header, code, then data. With `marked`, entering a passage takes a step. */
export function assemble(listing: Listing, layout: Layout, marked = false): Assembly {
  const { instructions } = listing
  const encoded = instructions.map((instruction, index): Part[] => {
    if (marked && instruction.is === "enter") return [Op.Jump, { instruction: index + 1 }]
    // One line break does as well as two, and whatever jumps to the first comes to the second.
    if (isLineBreak(instruction) && isLineBreak(instructions[index + 1])) return []
    return encode(instruction, index, layout)
  })

  const addresses: number[] = []
  const header = [layout.savedWords, layout.words]
  let size = header.length
  for (const parts of encoded) {
    addresses.push(size)
    size += sizeOf(parts)
  }

  const data: Uint8Array[] = []
  const dataAddresses = new Map<string, number>()
  const addressOf = (part: Exclude<Part, number>): number => {
    if ("instruction" in part) return addresses[part.instruction] + (part.offset ?? 0)
    const key = Buffer.from(part.data).toString("latin1")
    const address = dataAddresses.get(key) ?? size
    if (address === size) {
      dataAddresses.set(key, address)
      data.push(part.data)
      size += part.data.length
    }
    return address
  }
  const code = encoded
    .flat()
    .flatMap((part) => (typeof part === "number" ? part : u16(addressOf(part))))
  return { table: Buffer.concat([Buffer.from(header), Buffer.from(code), ...data]), addresses }
}

function isLineBreak(instruction: Instruction): boolean {
  return instruction.is === "plain" && instruction.op === Op.LineBreak
}

function encode(instruction: Instruction, index: number, { fields }: Layout): Part[] {
  const access = (op: Op, cell: Cell): Part[] => {
    const field = fields.get(cell)
    return field
      ? [op, ...u16((field.word << 10) | (field.shift << 5) | (field.bits - 1))]
      : drop(index)
  }
  switch (instruction.is) {
    case "enter":
      return []
    case "drop":
      return drop(index)
    case "plain":
    case "stop":
      return [instruction.op]
    case "number":
      return push(instruction.value)
    case "words":
      return words(instruction.bytes)
    case "media":
      return [instruction.op, { data: instruction.bytes }]
    case "print":
      return print(kindsOf(instruction.value), index)
    case "load":
      return access(Op.Load, instruction.cell)
    case "store":
      return access(Op.Store, instruction.cell)
    case "count": {
      const { cell } = instruction
      if (!fields.has(cell)) return []
      if (countLimit(cell) === 1) return [...push(1), ...access(Op.Store, cell)]
      const next = cell.cycle
        ? [...push(cell.cycle), Op.Remainder, ...push(1), Op.Add]
        : [...push(1), Op.Add, ...push(countLimit(cell)), Op.Min]
      return [...access(Op.Load, cell), ...next, ...access(Op.Store, cell)]
    }
    case "jump":
      return [Op.Jump, { instruction: instruction.target.at }]
    case "branch":
      return [Op.JumpIf, { instruction: instruction.target.at }]
    case "offer":
      return [Op.Offer, { instruction: instruction.target.at }]
    case "fallback":
      return [Op.Fallback, { instruction: instruction.target.at }]
    case "call": {
      const { returnAddress, entry } = instruction.callee
      const keepReturn = [Op.Push, { instruction: index + 1 }, ...access(Op.Store, returnAddress)]
      return [...keepReturn, Op.Jump, { instruction: entry.at }]
    }
    case "return":
      return access(Op.Return, instruction.frame.returnAddress)
  }
}

/** A jump to the next instruction either way only takes a value off the stack. */
function drop(index: number): Part[] {
  return [Op.JumpIf, { instruction: index + 1 }]
}

function print(kinds: Kind, index: number): Part[] {
  if (kinds === Kind.Number) return [Op.PrintNumber]
  if (kinds === Kind.Name) return [Op.PrintName, ...drop(index)]
  if (kinds !== Kind.Truth) return drop(index)
  const sayFalse = [...words(Buffer.from("false")), Op.Jump, { instruction: index + 1 }]
  const sayTrue = { instruction: index, offset: 3 + sizeOf(sayFalse) }
  return [Op.JumpIf, sayTrue, ...sayFalse, ...words(Buffer.from("true"))]
}

/** Words are kept in runs, each behind a byte that gives its length. */
function words(bytes: Uint8Array): Part[] {
  const parts: Part[] = []
  for (let at = 0; at < bytes.length; at += MAX_RUN) {
    const run = bytes.subarray(at, at + MAX_RUN)
    parts.push(Op.Words, { data: Uint8Array.of(run.length, ...run) })
  }
  return parts
}

function push(value: number): Part[] {
  if (value < 0 && value >= -0xffff) return [...push(0), ...push(-value), Op.Subtract]
  if (value >= 0 && value < 256 - SMALL_NUMBER) return [SMALL_NUMBER + value]
  if (value >= 0 && value <= 0xffff) return [Op.Push, ...u16(value)]
  return [...push(value >> 8), ...push(256), Op.Multiply, ...push(value & 255), Op.Add]
}

function sizeOf(parts: Part[]): number {
  return parts.reduce<number>((size, part) => size + (typeof part === "number" ? 1 : 2), 0)
}

function u16(value: number): number[] {
  return [value & 255, (value >> 8) & 255]
}
