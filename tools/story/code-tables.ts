// Lays out a story that is too long for one table, as src/games/story/features/long-rules.ts reads it.
import { Op } from "../../src/games/story/table-rules"
import { link, type Part, sizeOf, u16 } from "./linker"

/** Where an instruction starts. */
export interface Location {
  table: Buffer
  address: number
}

export interface Tables {
  /** The header, places, pictures and tunes. The code too, if all fits. */
  table: Buffer
  codeTables: Buffer[]
  /** By instruction. */
  locations: Location[]
}

export const FAR_JUMP_BYTES = 5

type Reference = Extract<Part, { instruction: number }>

const isReference = (part: Part): part is Reference =>
  typeof part === "object" && "instruction" in part

/** The most that an instruction adds to a code table: each of its jumps may need a FarJump. */
export function roomFor(parts: Part[]): number {
  return sizeOf(parts) + FAR_JUMP_BYTES * parts.filter(isReference).length
}

export function linkOneTable(header: Part[], encoded: Part[][]): Tables {
  const { table, addresses } = link(header, encoded)
  return { table, codeTables: [], locations: addresses.map((address) => ({ table, address })) }
}

/** `starts` holds the first instruction of each code table. */
export function linkCodeTables(header: Part[], encoded: Part[][], starts: number[]): Tables {
  const chunks = starts.map((start, index) => encoded.slice(start, starts[index + 1]))
  const homes = chunks.flatMap((chunk, index) => {
    let size = 0
    return chunk.map((parts) => ({ index, address: (size += sizeOf(parts)) - sizeOf(parts) }))
  })
  const farJump = (instruction: number): number[] => {
    const { index, address } = homes[instruction]
    return [Op.FarJump, ...u16(index), ...u16(address)]
  }

  /** Table `index`, followed by a FarJump for each instruction elsewhere that it refers to. */
  const withFarJumps = (parts: Part[], index: number): Part[] => {
    const size = sizeOf(parts)
    const farJumps = new Map<number, number>()
    const resolved = parts.flatMap((part): Part | Part[] => {
      if (!isReference(part)) return part
      const { instruction, offset = 0 } = part
      if (homes[instruction].index === index) return u16(homes[instruction].address + offset)
      const address = farJumps.get(instruction) ?? size + FAR_JUMP_BYTES * farJumps.size
      farJumps.set(instruction, address)
      return u16(address)
    })
    return [...resolved, ...[...farJumps.keys()].flatMap(farJump)]
  }

  const media = chunks.flat(2).filter((part) => typeof part === "object" && "data" in part)
  const first = link(withFarJumps(header, -1), [], media)
  const codeTables = chunks.map((chunk, index) => {
    const onward = index + 1 < starts.length ? farJump(starts[index + 1]) : []
    return Buffer.from(withFarJumps([...chunk.flat(), ...onward], index).flatMap(first.bytesOf))
  })
  const locations = homes.map(({ index, address }) => ({ table: codeTables[index], address }))
  return { table: first.table, codeTables, locations }
}
