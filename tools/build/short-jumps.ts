// The compiler leaves three bytes for the distance of every forward jump, and nearly all need one.
// Writing each in as few as it needs takes a twentieth off the code, and changes no instruction.

/** The part of the compiler's OpWriter that holds one function's code and places in it. */
export interface FunctionWriter {
  binary: Uint8Array
  binPtr: number
  /** `at` is a jump's opcode, and `end` is just past its distance. */
  jumps?: { at: number; end: number; label: { offset: number } }[]
  /** Triples, whose last is a place in the code. */
  srcmap: number[]
  localOffsets: number[]
  closureRefs: Record<string, number[]>
  writeByte(byte: number): void
  writeInt(value: number): void
}

/** A number from 0 up to this takes one byte. Any other takes one, and then its own bytes. */
const ONE_BYTE_LIMIT = 0xf8

function bytesFor(distance: number): number {
  if (distance >= 0 && distance < ONE_BYTE_LIMIT) return 1
  return Math.abs(distance) < 256 ? 2 : 3
}

export function shortenJumps(writer: FunctionWriter): void {
  const { jumps = [] } = writer
  let saved = jumps.map(() => 0)
  const moved = (place: number): number =>
    jumps.reduce((to, { end }, index) => (end <= place ? to - saved[index] : to), place)
  const distances = (): number[] => jumps.map(({ at, label }) => moved(label.offset) - moved(at))

  // Each jump that shrinks may bring others within reach.
  for (let before = ""; before !== String(saved);) {
    before = String(saved)
    saved = distances().map((far, index) => jumps[index].end - jumps[index].at - 1 - bytesFor(far))
  }

  const code = writer.binary.slice(0, writer.binPtr)
  const copy = (from: number, to?: number): void =>
    code.subarray(from, to).forEach((byte) => writer.writeByte(byte))
  writer.binPtr = 0
  distances().forEach((distance, index) => {
    copy(jumps[index - 1]?.end ?? 0, jumps[index].at + 1)
    writer.writeInt(distance)
  })
  copy(jumps.at(-1)?.end ?? 0)

  writer.srcmap = writer.srcmap.map((value, index) => (index % 3 === 2 ? moved(value) : value))
  writer.localOffsets = writer.localOffsets.map(moved)
  for (const [key, places] of Object.entries(writer.closureRefs)) {
    writer.closureRefs[key] = places.map(moved)
  }
}
