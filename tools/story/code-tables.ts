// Lays out a story that is too long for one table, as src/games/story/features/long-rules.ts reads it.
import { Op } from "../../src/games/story/table-rules"
import { link, type Part, sizeOf, u16 } from "./linker"

/** Where an instruction starts. */
export interface Location {
  table: Buffer
  address: number
}

export interface Tables {
  /** The header and places. The pictures and tunes too if they fit, and the code if all does. */
  table: Buffer
  codeTables: Buffer[]
  /** The pictures and tunes, if they do not fit in `table`. */
  mediaTables: Buffer[]
  /** By instruction. */
  locations: Location[]
}

export const FAR_JUMP_BYTES = 5

type Reference = Extract<Part, { instruction: number }>

const isReference = (part: Part): part is Reference =>
  typeof part === "object" && "instruction" in part

const isMedia = (part: Part): part is Extract<Part, { data: Uint8Array }> =>
  typeof part === "object" && "data" in part

/** The most that an instruction adds to a code table: each of its jumps may need a FarJump. */
export function roomFor(parts: Part[]): number {
  return sizeOf(parts) + FAR_JUMP_BYTES * parts.filter(isReference).length
}

export function linkOneTable(header: Part[], encoded: Part[][]): Tables {
  const { table, addresses } = link(header, encoded)
  const locations = addresses.map((address) => ({ table, address }))
  return { table, codeTables: [], mediaTables: [], locations }
}

/** `starts` holds the first instruction of each code table. */
export function linkSeveralTables(
  header: Part[],
  encoded: Part[][],
  starts: number[],
  tableBytes: number,
): Tables {
  const tables = linkCodeTables(header, encoded, starts)
  if (tables.table.length <= tableBytes) return { ...tables, mediaTables: [] }
  const { mediaTables, withEntry } = spreadMedia(tableBytes)
  const withEntries = encoded.map((parts) => parts.map(withEntry))
  return { ...linkCodeTables(header, withEntries, starts), mediaTables }
}

/** `withEntry` moves a part's picture or tune into `mediaTables`, and leaves three bytes that say where. */
function spreadMedia(tableBytes: number): {
  mediaTables: Buffer[]
  withEntry: (part: Part) => Part
} {
  const mediaTables: Buffer[] = []
  const entries = new Map<string, Part>()
  const add = (data: Uint8Array): Part => {
    // The address 0 stands for no picture, so a table starts with a spare byte.
    if ((mediaTables.at(-1)?.length ?? Infinity) + data.length > tableBytes)
      mediaTables.push(Buffer.alloc(1))
    const index = mediaTables.length - 1
    const address = mediaTables[index].length
    mediaTables[index] = Buffer.concat([mediaTables[index], data])
    return { data: Uint8Array.of(index, ...u16(address)) }
  }
  const withEntry = (part: Part): Part => {
    if (!isMedia(part)) return part
    const key = Buffer.from(part.data).toString("latin1")
    if (!entries.has(key)) entries.set(key, add(part.data))
    return entries.get(key)!
  }
  return { mediaTables, withEntry }
}

function linkCodeTables(
  header: Part[],
  encoded: Part[][],
  starts: number[],
): Omit<Tables, "mediaTables"> {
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

  const media = chunks.flat(2).filter(isMedia)
  const first = link(withFarJumps(header, -1), [], media)
  const codeTables = chunks.map((chunk, index) => {
    const onward = index + 1 < starts.length ? farJump(starts[index + 1]) : []
    return Buffer.from(withFarJumps([...chunk.flat(), ...onward], index).flatMap(first.bytesOf))
  })
  const locations = homes.map(({ index, address }) => ({ table: codeTables[index], address }))
  return { table: first.table, codeTables, locations }
}
