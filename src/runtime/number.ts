// Number's own functions, and numbers from text.
import { DIGITS } from "./number-text"
import { stringTrim, stringTrimStart } from "./string"
import { primitiveOf } from "./text"

export function numberIsNaN(value: unknown): boolean {
  return value !== value
}

export function numberIsFinite(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) < Infinity
}

export function globalIsFinite(value: unknown): boolean {
  return numberIsFinite(typeof value === "string" ? numberFromText(value) : +value)
}

export function globalIsNaN(value: unknown): boolean {
  return isNaN(typeof value === "string" ? numberFromText(value) : +value)
}

export function numberIsInteger(value: unknown): boolean {
  return numberIsFinite(value) && Math.floor(value as number) === value
}

export function numberIsSafeInteger(value: unknown): boolean {
  return numberIsInteger(value) && Math.abs(value as number) < 2 ** 53
}

export function numberOf(value: unknown): number {
  return numberFromPrimitive(primitiveOf(value))
}

export function numberFromPrimitive(value: unknown): number {
  return typeof value === "string" ? numberFromText(value) : +value
}

/** The VM would take "12px" for 12, and "" for no number. */
function numberFromText(text: string): number {
  text = stringTrim(text)
  if (text === "") return 0
  const base = text[0] === "0" ? "bBoOxX".indexOf(text[1]) >> 1 : -1
  if (base < 0) return decimalEnd(text) === text.length ? +text : NaN
  const radix = base === 0 ? 2 : base * 8
  return digitsEnd(text, 2, radix) === text.length ? wholeAt(text, 2, radix) : NaN
}

export function numberParseFloat(text: string): number {
  text = stringTrimStart("" + text)
  return +text.slice(0, decimalEnd(text))
}

export function numberParseInt(text: string, radix?: number): number {
  text = stringTrimStart("" + text)
  radix |= 0
  let start = signEnd(text, 0)
  if ((radix === 0 || radix === 16) && text.slice(start, start + 2).toLowerCase() === "0x") {
    radix = 16
    start += 2
  }
  if (radix === 0) radix = 10
  if (radix < 2 || radix > 36) return NaN
  const size = wholeAt(text, start, radix)
  return text[0] === "-" ? -size : size
}

function wholeAt(text: string, start: number, radix: number): number {
  const end = digitsEnd(text, start, radix)
  if (radix === 10 || end === start) return +text.slice(start, end)
  let whole = 0
  for (let at = start; at < end; at++) whole = whole * radix + digitAt(text, at)
  return whole
}

/** Where the decimal number that starts the text ends, or 0. */
function decimalEnd(text: string): number {
  const start = signEnd(text, 0)
  if (text.slice(start, start + 8) === "Infinity") return start + 8
  let end = digitsEnd(text, start, 10)
  const hasPoint = text[end] === "."
  if (hasPoint) end = digitsEnd(text, end + 1, 10)
  if (end === (hasPoint ? start + 1 : start)) return 0
  if (text[end] !== "e" && text[end] !== "E") return end
  const exponent = signEnd(text, end + 1)
  const exponentEnd = digitsEnd(text, exponent, 10)
  return exponentEnd > exponent ? exponentEnd : end
}

function signEnd(text: string, at: number): number {
  return text[at] === "-" || text[at] === "+" ? at + 1 : at
}

function digitsEnd(text: string, at: number, radix: number): number {
  while (at < text.length && digitAt(text, at) >>> 0 < radix) at++
  return at
}

function digitAt(text: string, at: number): number {
  return DIGITS.indexOf(text[at].toLowerCase())
}
