import { packNumbers } from "../../src/core/numbers"
import { MAX_CHOICES, Word } from "../../src/games/story/rules"
import { MAX_TEXT } from "../../src/games/story/text-rules"
import { type Cell, type Listing, maxOf } from "./instructions"

/** Where a cell lives in the story's memory. */
export interface Field {
  word: number
  shift: number
  bits: number
}

export interface Layout {
  /** A cell that is never read has no field. */
  fields: Map<Cell, Field>
  savedWords: number
  words: number
  /** The most bytes that the game's `save()` can pack to. */
  saveBytes: number
}

/** A word of small fields stays this narrow, so that it packs into four bytes. */
const SHARED_BITS = 27
/** An instruction has six bits to name a word. */
export const MAX_WORDS = 64

/** The highest value that a count has to reach. */
export function countLimit(cell: Cell): number {
  return Math.max(1, Math.min(cell.enough, 2 ** SHARED_BITS - 1))
}

function widthOf(cell: Cell): number {
  const max = cell.isCount ? countLimit(cell) : maxOf(cell)
  return max < 2 ** SHARED_BITS ? 32 - Math.clz32(Math.max(1, max)) : 32
}

/** Gives each cell as few bits as it needs. A function is over within a turn, so its are not saved. */
export function layOut({ instructions }: Listing): Layout {
  const read = new Set<Cell>()
  for (const instruction of instructions) {
    if (instruction.is === "load") read.add(instruction.cell)
    if (instruction.is === "call") read.add(instruction.callee.returnAddress)
  }
  const fields = new Map<Cell, Field>()
  const bitsUsed = [16, 32]
  const place = (cells: Cell[], firstWord: number): void => {
    const widths = cells.map((cell): [Cell, number] => [cell, widthOf(cell)])
    for (const [cell, bits] of widths.sort((a, b) => b[1] - a[1])) {
      let word = firstWord
      while (bitsUsed[word] + bits > SHARED_BITS) word += 1
      const shift = bitsUsed[word] ?? 0
      fields.set(cell, { word, shift, bits })
      bitsUsed[word] = shift + bits
    }
  }
  const isSaved = (cell: Cell): boolean => cell.frame?.kind !== "function"
  place([...read].filter(isSaved), Word.Fields)
  const fullest = bitsUsed.map((bits) => (bits === 32 ? -(2 ** 31) : 2 ** bits - 1))
  place(
    [...read].filter((cell) => !isSaved(cell)),
    fullest.length,
  )
  const saveBytes = packNumbers([MAX_TEXT, MAX_CHOICES, ...fullest]).length
  return { fields, savedWords: fullest.length, words: bitsUsed.length, saveBytes }
}
