// What JavaScript's operators do, where the VM has no instruction that does the same.
/* eslint-disable @typescript-eslint/no-explicit-any -- these take any value of any program */
import { numberFromPrimitive } from "./number"
import { objectKeys } from "./object"
import { primitiveOf } from "./text"

export function isObject(value: unknown): boolean {
  return typeof value === "function" || (typeof value === "object" && value !== null)
}

export function isLooselyEqual(a: any, b: any): boolean {
  if (a == null || b == null) return a == null && b == null
  if (isObject(a) && isObject(b)) return a === b
  if (isObject(a)) a = primitiveOf(a)
  if (isObject(b)) b = primitiveOf(b)
  return typeof a === typeof b ? a === b : numberFromPrimitive(a) === numberFromPrimitive(b)
}

export function isKeyIn(key: any, object: any): boolean {
  if (!isObject(object)) throw new TypeError("`in` needs an object")
  const name = "" + key
  if (Array.isArray(object) && "" + +key === name) return key >= 0 && key < object.length
  if (key === Symbol.iterator && Array.isArray(object)) return true
  if (object[name] !== undefined || object["<get>" + name]) return true
  // An array has no keys at all, and private fields are kept apart.
  const keys = Object.keys(name[0] === "#" ? (object["#"] ?? object) : object)
  return !!keys && keys.includes(name)
}

/** What `for…in` goes through. */
export function keysOf(object: any): string[] {
  return object == null ? [] : objectKeys(object)
}

export function deleteKey(object: any, key: any): void {
  if (!Array.isArray(object)) delete object[key]
  else if (key < object.length) object[+key] = undefined
}

/** `func.bind(self, ...first)`, once `func` has its `this`. */
export function withFirstArguments(
  func: (...all: unknown[]) => unknown,
  first: unknown[],
): unknown {
  return (...rest: unknown[]) => func(...first, ...rest)
}
