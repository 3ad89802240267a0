import { Op } from "./table-rules"

/** Copies bytes into one Buffer. The device and Node each have a native way of their own. */
export type Blit = (at: number, from: Buffer, start: number, count: number) => void
export type Blitter = (to: Buffer) => Blit

export const LINE_BREAK = 10
export const SPACE = 32
/** The most bytes of packed text between two choices. A paragraph counts for some more. */
export const MAX_TEXT = 8000
export const PARAGRAPH_BYTES = 4
const SPARE_BYTES = 48

/**
 * A byte of packed text is an entry of the story's dictionary: four letters, then how many of them
 * count. A single letter is its own code. Entry 0, which follows all text, is END_PADDING zeros.
 */
export const ENTRY_LETTERS = 4
export const ENTRY_BYTES = 5
export const END_PADDING = 64

/** What holds line breaks back until the next word. Once a tag has followed glue, ink never stops. */
export enum Hold {
  Glue = 1,
  Function = 2,
  Lasting = 4,
}

/** Packed text as a story gives it out, joined into paragraphs by ink's rules for spaces and glue. */
export class Manuscript {
  /** Where the last line break is, or -1. */
  end = -1
  /** Whether the next word starts a paragraph. */
  broken = true
  /** The spaces that wait for a word, and how many of them ended a run and so cannot be trimmed. */
  spaces = 0
  firmSpaces = 0
  holds = 0
  bytes = Buffer.alloc(SPARE_BYTES)
  private blit: Blit
  paragraphs = 0
  /** Where the last paragraph begins. */
  start = 0
  hasOverflowed?: boolean
  /** A draft interrupts another manuscript. Ink runs spaces together in all but drafts. */
  outer?: Manuscript
  /** Whether a line break is only a space, as in a choice. */
  isOneLine?: boolean

  constructor(private blitter: Blitter) {
    this.blit = blitter(this.bytes)
  }

  addSpace(): void {
    if (!this.broken) this.spaces += 1
  }

  addLineBreak(): void {
    if (this.holds) return
    if (this.isOneLine) this.addSpace()
    else this.broken = true
  }

  addGlue(): void {
    this.broken = this.end < 0
    this.holds |= Hold.Glue
  }

  addTag(): void {
    const holds = (this.holds &= ~Hold.Function)
    if (this.outer) return
    if (this.broken) this.addString("")
    this.holds = holds && Hold.Lasting
    this.firmSpaces = this.spaces
  }

  addString(ascii: string): void {
    this.addWords(Buffer.from(ascii), 0, ascii.length, Op.Words)
  }

  /** `run` is one of the three instructions for a run, and says what comes after the words. */
  addWords(from: Buffer, start: number, count: number, run: Op): void {
    let at = this.end
    let gap = 0
    if (this.broken) {
      this.start = at += 1
      this.paragraphs += 1
    } else if (at > this.start) gap = this.outer ? this.spaces : +!!this.spaces
    this.spaces = this.firmSpaces = run & Op.WordsAndSpace
    this.holds &= Hold.Lasting
    this.broken = false
    if (run === Op.Line) this.addLineBreak()

    const end = at + gap + count
    if (end + PARAGRAPH_BYTES * this.paragraphs > MAX_TEXT) {
      this.hasOverflowed = true
      return
    }
    let bytes = this.bytes
    if (end + 2 > bytes.length) {
      const old = bytes
      this.bytes = bytes = Buffer.alloc(end + (end >> 2) + SPARE_BYTES)
      this.blit = this.blitter(bytes)
      this.blit(0, old, 0, old.length)
    }
    for (; gap; gap -= 1) bytes[at++] = SPACE
    this.blit(at, from, start, count)
    bytes[end] = LINE_BREAK
    this.end = end
  }
}

/** How far a manuscript has been unpacked: up to its byte `at`, which gave `letters` up to `end`. */
export interface Unpacker {
  at: number
  end: number
  letters: Buffer
  blit: Blit
}

/** Unpacks until there are as many letters as are `wanted`. */
export function unpack(to: Unpacker, source: Manuscript, dictionary: Buffer, wanted: number): void {
  const packed = source.bytes
  const blit = to.blit
  let at = to.at
  let end = to.end
  for (; end < wanted; at += 1) {
    const entry = packed[at] * ENTRY_BYTES
    blit(end, dictionary, entry, ENTRY_LETTERS)
    end += dictionary[entry + ENTRY_LETTERS]
  }
  to.at = at
  to.end = end
}
