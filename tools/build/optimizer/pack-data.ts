// Part of the pass "tables". The compiler writes each string and buffer after the last. Here, one whose
// bytes are already there, as "Delete" is in "Cannot Delete", is not written again.
import { viewOf } from "../../../lib/bytes"

/** After 32 fixed bytes, an image's header has the start and the length of each section. */
const SECTIONS_AT = 32
enum Section {
  AsciiStrings = 4,
  Utf8Strings,
  Buffers,
  Data,
  End = 10,
}

const WORD = 4
/** A UTF-8 string starts with its size, its length, and the offset of each 16th letter. */
const UTF8 = { header: 4, lettersAnOffset: 16 }
const IMAGE_ALIGNMENT = 32
/** Looking for a longer buffer among the others takes time, and never finds it. */
const LONGEST_SHARED = 64

interface Piece {
  bytes: Buffer
  alignment: number
  moveTo(offset: number): void
}

export function packData(compiled: Uint8Array): Uint8Array {
  const image = Buffer.from(compiled)
  const header = viewOf(image)
  const startOf = (section: Section): number => header.getUint32(SECTIONS_AT + 8 * section, true)
  const lengthOf = (section: Section): number =>
    header.getUint32(SECTIONS_AT + 8 * section + 4, true)
  const [start, length] = [startOf(Section.Data), lengthOf(Section.Data)]
  const end = startOf(Section.End - 1) + lengthOf(Section.End - 1)
  const old = image.subarray(start, start + length)

  /** Each entry of these sections starts with an offset in the data. */
  const piecesOf = (
    section: Section,
    entryBytes: number,
    describe: (offset: number, entry: number) => [size: number, alignment: number],
  ): Piece[] =>
    Array.from({ length: lengthOf(section) / entryBytes }, (_, index) => {
      const entry = startOf(section) + index * entryBytes
      const offsetBytes = Math.min(entryBytes, WORD)
      const offset = image.readUIntLE(entry, offsetBytes)
      const [size, alignment] = describe(offset, entry)
      const moveTo = (to: number): void => void image.writeUIntLE(to, entry, offsetBytes)
      return { bytes: old.subarray(offset, offset + size), alignment, moveTo }
    }).sort((a, b) => b.bytes.length - a.bytes.length)

  // ASCII strings come first, because their offsets have only two bytes.
  const data = layOut(length, [
    ...piecesOf(Section.AsciiStrings, 2, (offset) => [old.indexOf(0, offset) + 1 - offset, 1]),
    ...piecesOf(Section.Utf8Strings, 4, (offset) => {
      const offsets = Math.floor(old.readUInt16LE(offset + 2) / UTF8.lettersAnOffset)
      return [UTF8.header + 2 * offsets + old.readUInt16LE(offset) + 1, 2]
    }),
    // Whole words are quicker to copy.
    ...piecesOf(Section.Buffers, 8, (_, entry) => {
      const size = image.readUInt32LE(entry + WORD)
      return [size, size < 2 * WORD ? 1 : WORD]
    }),
  ])

  if (data.length >= length) return compiled
  header.setUint32(SECTIONS_AT + 8 * Section.Data + 4, data.length, true)
  for (let section = Section.Data + 1; section < Section.End; section++)
    header.setUint32(SECTIONS_AT + 8 * section, startOf(section) - length + data.length, true)
  const parts = [image.subarray(0, start), data, image.subarray(start + length, end)]
  return Buffer.concat(parts, roundUp(end - length + data.length, IMAGE_ALIGNMENT))
}

function layOut(room: number, pieces: Piece[]): Buffer {
  const data = Buffer.alloc(room + WORD * (pieces.length + 1))
  let size = 0
  for (const { bytes, alignment, moveTo } of pieces) {
    let offset = bytes.length > LONGEST_SHARED ? -1 : data.subarray(0, size).indexOf(bytes)
    if (offset < 0 || offset % alignment) {
      offset = roundUp(size, alignment)
      size = offset + bytes.copy(data, offset)
    }
    moveTo(offset)
  }
  // The VM wants a zero at the end.
  return data.subarray(0, roundUp(size + 1, WORD))
}

function roundUp(size: number, unit: number): number {
  return Math.ceil(size / unit) * unit
}
