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
  // eslint-disable-next-line brick/traps -- it is copied, and a zero ends it as its end does
  const text = Buffer.from(bytes.slice(from, from + limit))
  const zero = text.indexOf(0)
  const end = zero < 0 ? text.length : zero
  for (let at = 0; at < end; at += 1) {
    const code = text[at]
    if (code < FIRST_PRINTABLE) text[at] = QUESTION_MARK
    if (code > LAST_PRINTABLE) text[at] = QUESTION_MARK
  }
  // eslint-disable-next-line brick/traps -- it is only read, so a copy and a view are alike
  return text.slice(0, end).toString()
}
