// How the methods of arrays and strings read an index, which may be missing, a fraction or infinite.

/** An index from 0 to `length`. */
export function within(length: number, index: number, absent: number): number {
  if (index === undefined) return absent
  if (index >= length) return length
  return index > 0 ? index | 0 : 0
}

/** The same, but a negative index counts from the end. */
export function fromEitherEnd(length: number, index: number, absent: number): number {
  return within(length, index <= -1 ? length + Math.ceil(index) : index, absent)
}

/** An index that is out of range stays so. */
export function itemIndex(length: number, index: number): number {
  if (index >= length) return length
  return index <= -1 ? length + Math.ceil(index) : index | 0
}
