// A note is the same bytes in flash and on the cable: its sender's name and its text, each padded
// with zeros, then a byte for each step of its tune.

export const NAME_BYTES = 8
export const TEXT_BYTES = 50
export const TUNE_STEPS = 32
export const TUNE_AT = NAME_BYTES + TEXT_BYTES
/** The longest payload of a note's record. */
export const NOTE_BYTES = TUNE_AT + TUNE_STEPS

export { NOTE_COUNT, noteKey } from "./keys"

const FIRST_PRINTABLE = 32
const LAST_PRINTABLE = 126
const QUESTION_MARK = 63

/** Up to `limit` bytes from `from` on, as far as a zero. All but printable ASCII becomes "?". */
export function plainText(bytes: Buffer, from: number, limit: number): string {
  const codes: number[] = []
  for (let at = from; at < from + limit; at += 1) {
    const code = bytes[at]
    if (!code) break
    codes[at - from] =
      code < FIRST_PRINTABLE ? QUESTION_MARK : code > LAST_PRINTABLE ? QUESTION_MARK : code
  }
  return Buffer.from(codes).toString()
}
