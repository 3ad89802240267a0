import { concatBytes, fromText, words } from "../../lib/bytes"
import { INDEX_SIZE, PAGE_SIZE, type Saves, storeWith } from "../../lib/saves/flash-store"
import { type ChipLayout, ERASED, type Region } from "./chips"
import { fnv1a } from "./fnv"

// The firmware's store: two copies of the index of saves, then the program behind a header. The
// firmware takes the program's size from that header, so an old index suits a new program,
// and on an RP2040 a program can run on past the store's end.

export const PROGRAM_HEADER_SIZE = 128
const PROGRAM_MAGIC = [0x8d8abd53, 0xb27c4b2b]
const PROGRAM_KEY = fromText("*prog".padEnd(16, "\0"))
const ENTRY_SIZE = 24
const PAGE_COUNTS_AT = 16

const pagesPerIndex = (layout: ChipLayout): number => layout.storePages / 16
const programOffset = (layout: ChipLayout): number => 2 * pagesPerIndex(layout) * PAGE_SIZE

/** Where the program's first byte lies. */
export function programAddress(layout: ChipLayout): number {
  return layout.storeAt + programOffset(layout) + PROGRAM_HEADER_SIZE
}

/** The largest program that lies within the store, whose last page the firmware never gives out. */
export function roomInStore(layout: ChipLayout): number {
  return layout.storeAt + (layout.storePages - 1) * PAGE_SIZE - programAddress(layout)
}

export function programRegion(program: Uint8Array, layout: ChipLayout): Region {
  const header = new Uint8Array(PROGRAM_HEADER_SIZE)
  header.set(words(PROGRAM_MAGIC[0], program.length, PROGRAM_MAGIC[1], fnv1a(program)))
  return { address: layout.storeAt + programOffset(layout), bytes: concatBytes(header, program) }
}

/** Both indexes: one that lists the program and these saves, and one erased. */
export function indexRegion(program: Region, layout: ChipLayout, saves: Saves = new Map()): Region {
  const bytes = new Uint8Array(programOffset(layout)).fill(ERASED)
  bytes.set(storeWith(saves).subarray(0, INDEX_SIZE))
  bytes.set(words(layout.storePages | (pagesPerIndex(layout) << 16)), PAGE_COUNTS_AT)
  // This size only marks pages as taken, and the firmware aborts on one beyond the store.
  const size = Math.min(program.bytes.length, PROGRAM_HEADER_SIZE + roomInStore(layout))
  const entry = concatBytes(PROGRAM_KEY, words(programOffset(layout), size))
  bytes.set(entry, (1 + saves.size) * ENTRY_SIZE)
  return { address: layout.storeAt, bytes }
}
