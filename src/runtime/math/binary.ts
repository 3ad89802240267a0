// Exact steps on doubles. All of math/ uses only + - * /, which round alike on every chip.

/** The power of two that a positive, finite number has reached. */
export function binaryExponent(x: number): number {
  let exponent = 0
  for (; x >= 0x10000; x /= 0x10000) exponent += 16
  for (; x < 1; x *= 0x10000) exponent -= 16
  for (let whole = x >> 1; whole; whole >>= 1) exponent++
  return exponent
}

export function timesTwoTo(x: number, exponent: number): number {
  for (; exponent > 30; exponent -= 30) x *= 2 ** 30
  for (; exponent < -30; exponent += 30) x /= 2 ** 30
  return exponent < 0 ? x / (1 << -exponent) : x * (1 << exponent)
}

const SPLITTER = 2 ** 27 + 1

/** What rounding takes from `a * b`, by Dekker's method: halves of a double multiply exactly. */
export function productError(a: number, b: number): number {
  const aHigh = a * SPLITTER - (a * SPLITTER - a)
  const bHigh = b * SPLITTER - (b * SPLITTER - b)
  const aLow = a - aHigh
  const bLow = b - bHigh
  const error = aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow
  return Math.abs(error) < Infinity ? error : 0
}
