import { toText } from "../bytes"
import { isWholeFrame } from "../jacdac"

// On the serial port the firmware mixes Jacdac frames with the text of its log. An escape byte and
// the byte after it mark where a frame starts and ends.

const ESCAPE = 0xfe
const LITERAL_ESCAPE = 0xf8
const START = 0xfc
const END = 0xfd
const LINE_BREAK = 0x0a
/** More than any frame or line of the firmware's. Other firmware may send anything. */
const LONGEST = 1024

export function wrapFrame(frame: Uint8Array): Uint8Array {
  const escaped = [...frame].flatMap((byte) => (byte === ESCAPE ? [ESCAPE, LITERAL_ESCAPE] : byte))
  return Uint8Array.of(ESCAPE, START, ...escaped, ESCAPE, END)
}

/** Sorts the bytes from a port into frames and lines. A damaged frame is dropped. */
export class Unwrapper {
  private frame: number[] | undefined
  private readonly line: number[] = []
  private isEscaped = false

  constructor(
    private readonly onFrame: (frame: Uint8Array) => void,
    private readonly onLine: (line: string) => void,
  ) {}

  push(bytes: Uint8Array): void {
    for (const byte of bytes) {
      if (this.isEscaped) this.takeEscaped(byte)
      else if (byte !== ESCAPE) this.take(byte)
      this.isEscaped = byte === ESCAPE
    }
  }

  private takeEscaped(byte: number): void {
    if (byte === LITERAL_ESCAPE) this.take(ESCAPE)
    else if (byte === START) this.frame = []
    else if (byte === END) {
      const frame = Uint8Array.from(this.frame ?? [])
      this.frame = undefined
      if (isWholeFrame(frame)) this.onFrame(frame)
    }
  }

  private take(byte: number): void {
    if (this.frame) {
      if (this.frame.push(byte) > LONGEST) this.frame = undefined
    } else if (byte === LINE_BREAK || this.line.push(byte) === LONGEST) {
      this.onLine(toText(Uint8Array.from(this.line.splice(0))).trimEnd())
    }
  }
}
