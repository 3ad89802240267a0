/** What the compiler records of an image, as far as it is used here. */
export interface DebugInfo {
  functions: { name: string; startpc: number; size: number; location?: [number, number] }[]
  sources: { path: string; length: number; text: string }[]
  /** Triples of source position, source length and program counter; the first and last are deltas. */
  srcmap: number[]
}

/** A compiled DeviceScript program. */
export interface Program {
  bytes: Uint8Array
  debug: DebugInfo
}

export interface SourceLine {
  path: string
  line: number
}

/** The offset at which an image's functions end, which the VM caps at 64 KB. */
export function codeSize(bytes: Uint8Array): number {
  const header = new DataView(bytes.buffer, bytes.byteOffset)
  return header.getUint32(40, true) + header.getUint32(44, true)
}

/** Positions count through all of the sources, one after another. */
export function sourceAt({ sources }: DebugInfo, position: number): SourceLine | undefined {
  for (const { path, length, text } of sources) {
    if (position < length) return { path, line: text.slice(0, position).split("\n").length }
    position -= length
  }
  return undefined
}

export function sourceOfInstruction(debug: DebugInfo, pc: number): SourceLine | undefined {
  let position = 0
  let start = 0
  for (let i = 0; i < debug.srcmap.length; i += 3) {
    start += debug.srcmap[i + 2]
    if (start >= pc) break
    position += debug.srcmap[i]
  }
  return sourceAt(debug, position)
}

/** Gives each `at inline_F12 (pc:34)` in the VM's log its function's name, its file and its line. */
export function withSourceLines(log: string, debug: DebugInfo): string {
  return log.replace(/\S*_F(\d+) \(pc:(\d+)\)/g, (frame, index: string, pc: string) => {
    const called = debug.functions[Number(index)]
    const source = called && sourceOfInstruction(debug, called.startpc + Number(pc))
    return source ? `${called.name} (${source.path}:${source.line})` : frame
  })
}
