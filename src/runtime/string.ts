// `text.name(…)` calls `stringName(text, …)`.
import { fromEitherEnd, itemIndex, within } from "./indexes"
import { Pattern } from "./regexp"

const SPACES =
  " \t\n\r\v\f\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"

/** Negative, zero or positive, by the codes of the letters. The VM's `<` compares only numbers. */
export function compareText(a: string, b: string): number {
  if (a == null || b == null) return NaN
  const length = Math.min(a.length, b.length)
  for (let at = 0; at < length; at++) {
    const order = a.charCodeAt(at) - b.charCodeAt(at)
    if (order !== 0) return order
  }
  return a.length - b.length
}

export function letterOf(code: number): string {
  return String.fromCharCode(code & 0xffff)
}

export function stringFromCharCode(...codes: number[]): string {
  return codes.map(letterOf).join("")
}

export function stringFromCodePoint(...codes: number[]): string {
  return codes.map((code) => String.fromCharCode(code)).join("")
}

export function stringAt(text: string, index: number): string {
  return text[itemIndex(text.length, index)]
}

export function stringCharAt(text: string, index: number): string {
  return index <= -1 || index >= text.length ? "" : (text[index | 0] ?? "")
}

export function stringCharCodeAt(text: string, index: number): number {
  return stringCodePointAt(text, index) ?? NaN
}

export function stringCodePointAt(text: string, index: number): number {
  return index <= -1 || index >= text.length || text === "" ? undefined : text.charCodeAt(index)
}

export function stringSlice(text: string, start?: number, end?: number): string {
  const length = text.length
  return text.slice(fromEitherEnd(length, start, 0), fromEitherEnd(length, end, length))
}

export function stringSubstring(text: string, start: number, end?: number): string {
  const from = within(text.length, start, 0)
  const to = within(text.length, end, text.length)
  return text.slice(Math.min(from, to), Math.max(from, to))
}

export function stringSubstr(text: string, start: number, count?: number): string {
  const from = fromEitherEnd(text.length, start, 0)
  return text.slice(from, from + within(text.length, count, text.length))
}

/** `end` is DeviceScript's own addition: the match must start before it. */
export function stringIndexOf(text: string, part: string, start?: number, end?: number): number {
  const from = within(text.length, start, 0)
  return part === "" ? from : text.indexOf(part, from, end)
}

export function stringLastIndexOf(text: string, part: string, start?: number): number {
  const from = start === start ? within(text.length, start, text.length) : text.length
  // A negative end makes the VM look for the last match.
  return part === "" ? from : text.indexOf(part, 0, -from - 1)
}

export function stringIncludes(text: string, part: string, start?: number): boolean {
  return stringIndexOf(text, part, start) >= 0
}

export function stringStartsWith(text: string, part: string, start?: number): boolean {
  const from = within(text.length, start, 0)
  return text.slice(from, from + part.length) === part
}

export function stringEndsWith(text: string, part: string, end?: number): boolean {
  const to = within(text.length, end, text.length)
  return to >= part.length && text.slice(to - part.length, to) === part
}

export function stringConcat(text: string, ...others: string[]): string {
  return text + others.join("")
}

export function stringRepeat(text: string, count: number): string {
  if (count <= -1 || count === Infinity) throw new RangeError("Invalid count value")
  let all = ""
  for (count |= 0; count > 0; count >>= 1) {
    if (count & 1) all += text
    if (count > 1) text += text
  }
  return all
}

export function stringPadStart(text: string, length: number, filler?: string): string {
  return padding(length - text.length, filler) + text
}

export function stringPadEnd(text: string, length: number, filler?: string): string {
  return text + padding(length - text.length, filler)
}

function padding(length: number, filler = " "): string {
  while (filler !== "" && filler.length < length) filler += filler
  return length > 0 ? filler.slice(0, length) : ""
}

export function stringTrimStart(text: string): string {
  let start = 0
  while (start < text.length && SPACES.indexOf(text[start]) >= 0) start++
  return text.slice(start)
}

export function stringTrimEnd(text: string): string {
  let end = text.length
  while (end > 0 && SPACES.indexOf(text[end - 1]) >= 0) end--
  return text.slice(0, end)
}

export function stringTrim(text: string): string {
  return stringTrimStart(stringTrimEnd(text))
}

export function stringSplit(text: string, separator: string | Pattern, limit?: number): string[] {
  let parts: string[] = []
  if (typeof separator === "object") parts = separator.splitText(text)
  else if (separator === "") for (const letter of text) parts.push(letter)
  else {
    let start = 0
    for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, start)) {
      parts.push(text.slice(start, at))
      start = at + separator.length
    }
    parts.push(text.slice(start))
  }
  return limit >= 0 && limit < parts.length ? parts.slice(0, limit) : parts
}
