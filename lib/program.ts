export interface FunctionInfo {
  name: string
  /** The instruction that runs first in each call. */
  startpc: number
  /** Its bytes of code, without those of the calls that are inlined into it. */
  size: number
  location?: [position: number, length: number]
  /** For a call that is inlined: the caller's index, the call's position, and where the code is. */
  inlined?: { into: number; at: number; ranges: [from: number, to: number][] }
}

/** What the compiler records of an image, as far as it is used here. */
export interface DebugInfo {
  /** The image's functions in their order, and then one for each call that is inlined. */
  functions: FunctionInfo[]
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

/** A position in the sources, in the function that has this index. */
export interface CodePoint {
  index: number
  position: number
}

/** Where the instruction that covers `pc` was written. */
export function pointAt({ functions, srcmap }: DebugInfo, pc: number): CodePoint {
  let position = 0
  for (let i = 0, start = 0; i < srcmap.length && (start += srcmap[i + 2]) <= pc; i += 3) {
    position += srcmap[i]
  }
  const index = functions.findLastIndex(({ startpc, inlined }) =>
    inlined ? inlined.ranges.some(([from, to]) => from <= pc && pc < to) : startpc <= pc,
  )
  return { index, position }
}

/** A point, and then each inlined call that it is within. */
export function callsTo(debug: DebugInfo, point: CodePoint): CodePoint[] {
  const { inlined } = debug.functions[point.index]
  return [point, ...(inlined ? callsTo(debug, { index: inlined.into, position: inlined.at }) : [])]
}

/**
 * Rewrites each `at inline_F12 (pc:34)` in the VM's log. Where calls are inlined, one such line
 * becomes several.
 */
export function rewriteFrames(
  log: string,
  debug: DebugInfo,
  describe: (name: string, source: SourceLine, point: CodePoint) => string,
): string {
  return log.replace(
    /^(.*?)\S*_F(\d+) \(pc:(\d+)\)/gm,
    (line, start: string, index: string, pc: string, at: number) => {
      const called = debug.functions[Number(index)]
      if (!called || called.inlined) return line
      // The VM has gone just past the instruction, except that it ends a loop before the next one.
      const back = log.endsWith("InfiniteLoop\n", at) || pc === "0" ? 0 : 1
      const points = callsTo(debug, pointAt(debug, called.startpc + Number(pc) - back))
      const frames = points.map((point) => {
        const source = sourceAt(debug, point.position)
        return source ? start + describe(debug.functions[point.index].name, source, point) : line
      })
      return frames.join("\n")
    },
  )
}

/** The VM's names for its limits do not say what a sound program has run into. */
const LIMITS: Record<string, string> = {
  InfiniteLoop:
    "131,072 instructions ran without a pause. End the loop, or spread the work over ticks.",
  StackOverflow: "Calls went 100 deep. End the recursion, or use a loop and an array.",
  OutOfMemory: "The heap of 64 KB is full. Keep less, or keep bytes in a Buffer.",
}

/** Gives each frame in the VM's log its function's name, its file and its line, and explains a limit. */
export function withSourceLines(log: string, debug: DebugInfo): string {
  return rewriteFrames(log, debug, (name, { path, line }) => `${name} (${path}:${line})`).replace(
    /Exception: (InfiniteLoop|StackOverflow|OutOfMemory)$/gm,
    (line, name: string) => `${line}. ${LIMITS[name]}`,
  )
}
