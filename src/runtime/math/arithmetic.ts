// `Math.name(…)` calls `mathName(…)`.
import { binaryExponent } from "./binary"

/** `a % b`. The VM's own is right only for int32, and for a `b` that is not 0. */
export function remainder(a: number, b: number): number {
  if ((a | 0) === a && (b | 0) === b && b) return a % b
  let rest = Math.abs(a)
  const divisor = Math.abs(b)
  if (!(rest < Infinity && divisor > 0)) return NaN
  // Long division in binary, in which every subtraction is exact.
  let step = divisor
  while (step * 2 <= rest) step *= 2
  for (; rest >= divisor; step /= 2) if (rest >= step) rest -= step
  return a < 0 ? -rest : rest
}

export function mathTrunc(x: number): number {
  return x < 0 ? Math.ceil(x) : Math.floor(x)
}

/** The VM rounds a half away from zero, and JavaScript upward. */
export function mathRound(x: number): number {
  const below = Math.floor(x)
  return x - below >= 0.5 ? below + 1 : below
}

export function mathMax(...values: number[]): number {
  let most = -Infinity
  for (const value of values) if (!(value <= most) && most === most) most = +value
  return most
}

export function mathMin(...values: number[]): number {
  let least = Infinity
  for (const value of values) if (!(value >= least) && least === least) least = +value
  return least
}

export function mathClz32(x: number): number {
  const bits = Math.abs(x) < Infinity ? x >>> 0 : 0
  return bits === 0 ? 32 : 31 - binaryExponent(bits)
}

export function mathFround(x: number): number {
  const bytes = Buffer.alloc(4)
  bytes.setAt(0, "f32", x)
  return bytes.getAt(0, "f32")
}
