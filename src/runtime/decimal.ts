// The decimal digits of a positive number. The VM itself writes only seven.
import { binaryExponent, timesTwoTo } from "./math/binary"
import { stringPadEnd } from "./string"

/** Stands for 0.DIGITS times 10 to the power `point`. The last digit is not 0. */
export interface Decimal {
  digits: string
  point: number
}

/** Long numbers are kept in limbs of seven digits. A limb times a factor below the limit is exact. */
const LIMB = 1e7
const LIMB_DIGITS = 7
const FACTOR_LIMIT = 1e8
const SPARE_DIGITS = 21

/** Exact for well over `count` digits, and cut off after that. */
export function decimalOf(x: number, count: number): Decimal {
  // x is a whole number times 2^twos, and dividing by 2 is multiplying by 5 and moving the point.
  const twos = binaryExponent(x) - 52
  let carry = timesTwoTo(x, -twos)
  let point = Math.min(twos, 0)
  let factor = 1
  const limbs: number[] = []
  for (let left = Math.abs(twos); ;) {
    for (let at = 0; at < limbs.length || carry > 0; at++) {
      const product = carry + (at < limbs.length ? limbs[at] * factor : 0)
      carry = Math.floor(product / LIMB)
      limbs[at] = product - carry * LIMB
    }
    for (; (limbs.length - 1) * LIMB_DIGITS > count + SPARE_DIGITS; point += LIMB_DIGITS)
      limbs.insert(0, -1)
    if (left === 0) break
    for (factor = 1; left > 0 && factor < FACTOR_LIMIT; left--) factor *= twos < 0 ? 5 : 2
  }
  let digits = ""
  for (let at = limbs.length - 1; at >= 0; at--) {
    digits += digits ? ("" + (LIMB + limbs[at])).slice(1) : limbs[at]
  }
  return { digits: withoutTrailing("0", digits), point: point + digits.length }
}

function withoutTrailing(digit: string, digits: string): string {
  let end = digits.length
  while (digits[end - 1] === digit) end--
  return digits.slice(0, end)
}

/** At most `count` digits. The last goes up if the one after it is `upFrom` or more. */
export function rounded(decimal: Decimal, count: number, upFrom: number): Decimal {
  const { digits, point } = decimal
  const kept = digits.slice(0, Math.max(count, 0))
  if (!(+digits[count] >= upFrom)) return { digits: withoutTrailing("0", kept), point }
  const head = withoutTrailing("9", kept)
  if (head === "") return { digits: "1", point: point + 1 }
  return { digits: head.slice(0, -1) + (+head.slice(-1) + 1), point }
}

/** As in 123.45, with at least `places` digits after the point. */
export function plainForm(decimal: Decimal, places: number): string {
  let { digits, point } = decimal
  for (; point < 1; point++) digits = "0" + digits
  digits = stringPadEnd(digits, point + places, "0")
  return digits.length > point ? digits.slice(0, point) + "." + digits.slice(point) : digits
}

/** As in 1.2345e+2. */
export function exponentForm(decimal: Decimal, places: number): string {
  const exponent = decimal.point - 1
  const sign = exponent < 0 ? "e" : "e+"
  return plainForm({ digits: decimal.digits, point: 1 }, places) + sign + exponent
}
