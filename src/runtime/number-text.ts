// `x.name(…)` calls `numberName(x, …)`.
import { Decimal, decimalOf, exponentForm, plainForm, rounded } from "./decimal"
import { binaryExponent, timesTwoTo } from "./math/binary"
import { remainder } from "./math/arithmetic"

export const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
/** From here on, a number is written with an exponent. */
const LARGEST_PLAIN = 1e21

export function numberText(x: number): string {
  const quick = "" + x
  const size = Math.abs(x)
  if (!(size > 0 && size < Infinity) || typeof x !== "number" || (x | 0) === x) return quick
  if (size >= 1e-6 && size < 1e15 && +quick === x) return quick
  const decimal = shortest(size)
  const isPlain = size >= 1e-6 && size < LARGEST_PLAIN
  return signOf(x) + (isPlain ? plainForm(decimal, 0) : exponentForm(decimal, 0))
}

function signOf(x: number): string {
  return x < 0 ? "-" : ""
}

/** The fewest digits that are read back as the same number. */
function shortest(x: number): Decimal {
  const exact = decimalOf(x, 17)
  for (let count = 15; ; count++) {
    const tiesToEven = exact.digits.length === count + 1 && +exact.digits[count - 1] % 2 === 0
    const nearest = rounded(exact, count, tiesToEven ? 6 : 5)
    if (count === 17 || readBack(nearest) === x) return nearest
    // Above a power of two, numbers lie twice as far apart as below it.
    const above = rounded(exact, count, 0)
    if (readBack(above) === x) return above
  }
}

function readBack(decimal: Decimal): number {
  return +("0." + decimal.digits + "e" + decimal.point)
}

export function numberToFixed(x: number, places = 0): string {
  checkRange(places, 0, 100)
  places |= 0
  const size = Math.abs(x)
  if (!(size < LARGEST_PLAIN)) return numberText(x)
  let scaled = size
  for (let n = 0; n < places; n++) scaled *= 10
  const nearest = Math.round(scaled)
  // Away from a tie, the errors of scaling cannot matter. That saves a game's display 2,000 ops.
  if (scaled < 1e9 && Math.abs(scaled - nearest) < 0.499) {
    const digits = "" + nearest
    return signOf(x) + plainForm({ digits, point: digits.length - places }, places)
  }
  const exact = decimalOf(size, places + 21)
  return signOf(x) + plainForm(rounded(exact, exact.point + places, 5), places)
}

export function numberToPrecision(x: number, count?: number): string {
  if (count === undefined || !(Math.abs(x) < Infinity)) return numberText(x)
  checkRange(count, 1, 100)
  const decimal = significant(x, (count |= 0))
  const isPlain = decimal.point > -6 && decimal.point <= count
  const text = isPlain
    ? plainForm(decimal, count - decimal.point)
    : exponentForm(decimal, count - 1)
  return signOf(x) + text
}

export function numberToExponential(x: number, places?: number): string {
  if (!(Math.abs(x) < Infinity)) return "" + x
  checkRange(places, 0, 100)
  const decimal =
    places === undefined && x !== 0 ? shortest(Math.abs(x)) : significant(x, (places | 0) + 1)
  return signOf(x) + exponentForm(decimal, places | 0)
}

function significant(x: number, count: number): Decimal {
  return x === 0 ? { digits: "", point: 1 } : rounded(decimalOf(Math.abs(x), count), count, 5)
}

function checkRange(value: number, least: number, most: number): void {
  if (value < least || value > most) throw new RangeError(`Must be from ${least} to ${most}`)
}

export function numberToString(x: number, radix = 10): string {
  checkRange(radix, 2, 36)
  const size = Math.abs(x)
  if (radix === 10 || !(size < Infinity)) return numberText(x)
  const whole = Math.floor(size)
  return signOf(x) + wholeInRadix(whole, radix) + (size > whole ? fractionInRadix(size, radix) : "")
}

/** `x.toString(radix)` for a whole number and a radix that is not 10, with no code for fractions. */
export function wholeInRadix(x: number, radix: number): string {
  if (!(Math.abs(x) < Infinity)) return "" + x
  if (x < 0) return "-" + wholeInRadix(-x, radix)
  let text = ""
  for (; x / radix >= 2 ** 53; x /= radix) text += "0"
  for (;;) {
    const digit = remainder(x, radix)
    text = DIGITS[digit] + text
    x = (x - digit) / radix
    if (x < 1) return text
  }
}

/** Digits are written until they tell the number from its neighbours. */
function fractionInRadix(x: number, radix: number): string {
  let halfGap = timesTwoTo(1, binaryExponent(x) - 53)
  let rest = x - Math.floor(x)
  const digits: number[] = []
  while (rest >= halfGap && rest > 0) {
    rest *= radix
    halfGap *= radix
    let digit = Math.floor(rest)
    rest -= digit
    const roundsUp = (rest > 0.5 || (rest === 0.5 && digit % 2 === 1)) && rest + halfGap > 1
    if (roundsUp) for (digit++, rest = 0; digit === radix;) digit = digits.pop() + 1
    digits.push(digit)
  }
  return "." + digits.map((digit) => DIGITS[digit]).join("")
}
