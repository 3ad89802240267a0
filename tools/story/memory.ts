import { quote } from "../../lib/errors"
import { FieldBits, Word } from "../../src/games/story/table-rules"
import type { Ink } from "./ink"
import { kindsOf } from "./kinds"
import { type Cell, Kind, type Listing, PLAIN, reachable, successorsInFrame } from "./listing"
import { cellsAmong, liveCells } from "./liveness"

/** Where a cell lives in the story's memory. A whole word has 32 bits. */
export interface Field {
  word: number
  shift: number
  bits: number
}

export interface Layout {
  /** A cell that is left out, because nothing reads it, has no field. */
  fields: Map<Cell, Field>
  /** The words from `plainWords` on may hold any kind of value. */
  plainWords: number
  words: number
  /** Whether a save has to say what kind each value is. If not, all are kept as numbers. */
  isTagged: boolean
}

/** Where the temporaries live in their frames. */
export interface Frames {
  slots: Map<Cell, number>
  /** The temporaries that are still needed at an instruction. */
  liveAt(index: number): Cell[]
  /** How many slots it takes to keep those, at each place. */
  kept: number[]
}

/** A word of small fields stays this narrow, so that it packs into four bytes. */
export const SHARED_BITS = 27
const FIELD_WORDS = 1 << (16 - FieldBits.WordAt)

/** Packs fields into words from `bitsUsed.length` on, the widest first. */
export function packFields<T>(widths: [T, number][], bitsUsed: number[]): Map<T, Field> {
  const fields = new Map<T, Field>()
  const first = bitsUsed.length
  for (const [cell, bits] of widths.sort((a, b) => b[1] - a[1])) {
    let word = first
    while (bitsUsed[word] + bits > SHARED_BITS) word += 1
    const shift = bitsUsed[word] ?? 0
    fields.set(cell, { word, shift, bits })
    bitsUsed[word] = shift + bits
  }
  return fields
}

/** Whole words come first, unless they push a small field past the words that its operand can name. */
function packWithinReach(widths: [Cell, number][]): Map<Cell, Field> {
  const pack = (...groups: [Cell, number][][]): Map<Cell, Field> => {
    const bitsUsed = new Array<number>(Word.Fields).fill(32)
    return new Map(groups.flatMap((group) => [...packFields(group, bitsUsed)]))
  }
  const fields = pack(widths)
  if ([...fields.values()].every(({ word, bits }) => bits === 32 || word < FIELD_WORDS))
    return fields
  return pack(
    widths.filter(([, bits]) => bits < 32),
    widths.filter(([, bits]) => bits === 32),
  )
}

/** The highest value that a count has to reach. */
export function countLimit({ enough }: { enough: number }): number {
  return Math.max(1, Math.min(enough, 2 ** SHARED_BITS - 1))
}

export function bitsFor(max: number): number {
  return max < 2 ** SHARED_BITS ? 32 - Math.clz32(Math.max(1, max)) : 32
}

export function fieldOperand({ word, shift, bits }: Field): number {
  return (word << FieldBits.WordAt) | (shift << FieldBits.LowestBitAt) | (bits - 1)
}

/**
 * Gives each cell as few bits as it needs. With `keepsUnread`, a variable that nothing reads has
 * room too, so that the wording can come to show it.
 */
export function layOut({ instructions, cells }: Listing, keepsUnread: boolean): Layout {
  const read = new Set(
    instructions.flatMap((one) => (one.is === "load" || one.is === "ref" ? [one.cell] : [])),
  )
  const stored = cells.filter(
    (cell) => cell.role !== "temp" && (read.has(cell) || (keepsUnread && cell.role === "global")),
  )
  // Only printing tells true from 1, so until then a variable that holds both is a number.
  const shown = reachable(
    instructions.flatMap((one) => {
      if (one.is === "operate") return kindsOf(one.operands) & ~PLAIN ? one.operands : []
      return one.is === "print" ? [one.value] : []
    }),
    ({ sources }) => sources,
  )
  const isPlain = (cell: Cell): boolean => {
    if (cell.kinds & ~(PLAIN | Kind.Name)) return false
    if (cell.isShared) return !(cell.kinds & Kind.Truth)
    return cell.kinds !== PLAIN || !shown.has(cell)
  }
  const widthOf = (cell: Cell): number =>
    cell.isShared ? 32 : bitsFor(cell.role === "count" ? countLimit(cell) : cell.max)

  const widths = stored.filter(isPlain).map((cell): [Cell, number] => [cell, widthOf(cell)])
  const fields = packWithinReach(widths)
  const plainWords = Math.max(Word.Fields, ...[...fields.values()].map(({ word }) => word + 1))
  let words = plainWords
  for (const cell of stored) {
    if (!isPlain(cell)) fields.set(cell, { word: words++, shift: 0, bits: 32 })
  }
  const needsTag = (cell: Cell): boolean =>
    !isPlain(cell) || !!cell.isRef || (cell.kinds === Kind.Truth && shown.has(cell))
  const isTagged =
    words > plainWords || cells.some((cell) => cell.role === "temp" && needsTag(cell))
  return { fields, plainWords, words, isTagged }
}

/** Temporaries that are never needed at once share a slot, which keeps saves short. */
export function layOutFrames(listing: Listing, ink: Ink): Frames {
  const { instructions, places } = listing
  const temps = listing.cells.filter(({ role }) => role === "temp")
  const next = successorsInFrame(listing)
  const live = liveCells(listing, temps, next)
  const liveAt = (index: number): Cell[] => cellsAmong(temps, live[index])

  const rivals = new Map(temps.map((temp) => [temp, new Set<Cell>()]))
  const keepApart = (temp: Cell, others: Cell[]): void => {
    for (const other of others) {
      rivals.get(temp)?.add(other)
      rivals.get(other)?.add(temp)
    }
  }
  instructions.forEach((one, index) => {
    if (one.is === "store" && one.cell.role === "temp") keepApart(one.cell, liveAt(index + 1))
    if (one.is !== "frame") return
    for (const temp of liveAt(index)) {
      keepApart(temp, liveAt(index))
      warnIfNeverSet(listing, temp, next, ink)
    }
  })

  const slots = new Map<Cell, number>()
  for (const [temp, others] of rivals) {
    const taken = new Set([...others].map((other) => slots.get(other)))
    let slot = 0
    while (taken.has(slot)) slot += 1
    slots.set(temp, slot)
  }
  const neededAt = (indexes: number[]): number =>
    Math.max(0, ...indexes.flatMap(liveAt).map((temp) => (slots.get(temp) ?? 0) + 1))
  const kept = places.map(({ label: { at } }) => {
    if (!at) return 0
    return neededAt(instructions[at - 1].is === "call" ? next(at - 1) : [at])
  })
  return { slots, liveAt, kept }
}

/** A temporary that is not always set counts as 0, as in ink. One that is never set is likely a mistake. */
function warnIfNeverSet(
  { instructions }: Listing,
  temp: Cell,
  next: (index: number) => number[],
  ink: Ink,
): void {
  const indexesOf = (is: string): number[] =>
    instructions.flatMap((one, at) =>
      one.is === is && "cell" in one && one.cell === temp ? at : [],
    )
  const afterStores = reachable(indexesOf("store"), next)
  for (const at of indexesOf("load").filter((load) => !afterStores.has(load))) {
    const warning =
      `${ink.placeOf(instructions[at].source)}: the temp ${quote(temp.name)} is read before it ` +
      `is set, and counts as 0. Set it first, or make it a VAR.`
    if (!ink.warnings.includes(warning)) ink.warnings.push(warning)
  }
}
