/**
 * Lists of 32-bit integers as bytes: seven bits to a byte, low bits first, with the sign in the
 * lowest bit. Numbers from -64 to 63 take one byte, and none takes more than five.
 */

export function packNumbers(numbers: number[]): Buffer {
  const bytes: number[] = []
  for (const number of numbers) {
    if (number !== (number | 0)) {
      console.error(`${number} is saved as ${number | 0}: a save holds only 32-bit integers.`)
    }
    let rest = (number << 1) ^ (number >> 31)
    while (rest & ~127) {
      bytes.push((rest & 127) | 128)
      rest >>>= 7
    }
    bytes.push(rest)
  }
  return Buffer.from(bytes)
}

/** Stops once it has `most`. */
export function unpackNumbers(bytes: Buffer, most = Infinity): number[] {
  const numbers: number[] = []
  let count = 0
  let value = 0
  let shift = 0
  for (let at = 0; at < bytes.length; at += 1) {
    value |= (bytes[at] & 127) << shift
    shift += 7
    if (bytes[at] < 128) {
      numbers[count] = (value >>> 1) ^ -(value & 1)
      count += 1
      if (count === most) break
      value = shift = 0
    }
  }
  return numbers
}
