// The VM's JSON.stringify writes seven digits, and spoils letters beyond ASCII on some chips.
import { numberIsFinite } from "./number"
import { DIGITS, numberText } from "./number-text"
import { Fields, objectKeys } from "./object"
import { stringRepeat } from "./string"

const ESCAPED = '"\\\b\f\n\r\t'
const ESCAPES = '"\\bfnrt'

export function jsonStringify(value: unknown, _replacer?: null, space?: number | string): string {
  const indent = typeof space === "string" ? space : stringRepeat(" ", Math.max(space | 0, 0))
  return written(value, indent.slice(0, 10), [])
}

/** Undefined for what JSON leaves out. */
function written(value: unknown, indent: string, parents: unknown[]): string {
  const custom = value as { toJSON?: () => unknown }
  if (custom != null && custom.toJSON) value = custom.toJSON()
  if (typeof value === "string") return quoted(value)
  if (typeof value === "number") return numberIsFinite(value) ? numberText(value) : "null"
  if (value === undefined || typeof value === "function") return undefined
  if (typeof value !== "object" || value === null) return "" + value
  if (parents.indexOf(value) >= 0) throw new TypeError("Converting circular structure to JSON")

  const inner = [...parents, value]
  const parts: string[] = []
  const isArray = Array.isArray(value)
  if (isArray)
    for (const item of value as unknown[]) parts.push(written(item, indent, inner) ?? "null")
  else {
    for (const key of objectKeys(value)) {
      const text = written((value as Fields)[key], indent, inner)
      if (text) parts.push(quoted(key) + (indent ? ": " : ":") + text)
    }
  }
  let body = parts.join()
  if (indent && body) {
    const newLine = "\n" + stringRepeat(indent, parents.length)
    body = newLine + indent + parts.join("," + newLine + indent) + newLine
  }
  return isArray ? "[" + body + "]" : "{" + body + "}"
}

function quoted(text: string): string {
  const isPlain =
    text.byteLength === text.length && text.indexOf("\b") < 0 && text.indexOf("\f") < 0
  if (isPlain) return JSON.stringify(text)
  let escaped = ""
  for (const letter of text) {
    const code = letter.charCodeAt(0)
    const escape = ESCAPES[ESCAPED.indexOf(letter)]
    if (escape) escaped += "\\" + escape
    else escaped += code < 32 ? "\\u00" + (code >> 4) + DIGITS[code & 15] : letter
  }
  return '"' + escaped + '"'
}
