// What JavaScript's operators do, where the VM has no instruction that does the same.
/* eslint-disable @typescript-eslint/no-explicit-any -- these take any value of any program */

export function isObject(value: unknown): boolean {
  return typeof value === "function" || (typeof value === "object" && value !== null)
}

export function isTruthy(value: unknown): boolean {
  return typeof value === "number" ? value > 0 || value < 0 : !!value
}

export function isLooselyEqual(a: any, b: any): boolean {
  if (a == null || b == null) return a == null && b == null
  if (isObject(a) && isObject(b)) return a === b
  if (isObject(a)) a = "" + a
  if (isObject(b)) b = "" + b
  return typeof a === typeof b ? a === b : numberOf(a) === numberOf(b)
}

/** The VM reads as much of a text as is a number, and JavaScript all of it or nothing. */
function numberOf(value: any): number {
  if (typeof value !== "string") return +value
  const text = value.trim()
  for (const character of text) if (!"0123456789.+-eE".includes(character)) return NaN
  return text === "" ? 0 : +text
}

export function isKeyIn(key: any, object: any): boolean {
  if (!isObject(object)) throw new TypeError("`in` needs an object")
  const name = "" + key
  if (Array.isArray(object) && "" + +key === name) return key >= 0 && key < object.length
  if (object[name] !== undefined || object["<get>" + name]) return true
  // An array has no keys at all, and private fields are kept apart.
  const keys = Object.keys(name[0] === "#" ? (object["#"] ?? object) : object)
  return !!keys && keys.includes(name)
}

/** What `for…in` goes through. */
export function keysOf(object: any): string[] {
  if (object == null) return []
  if (!Array.isArray(object) && typeof object !== "string") return Object.keys(object) ?? []
  const keys = []
  for (let index = 0; index < object.length; index++) keys.push("" + index)
  return keys
}

export function deleteKey(object: any, key: any): void {
  if (!Array.isArray(object)) delete object[key]
  else if (key < object.length) object[+key] = undefined
}
