// `Object.name(…)` calls `objectName(…)`.
import { listOf } from "./iteration"
import { textOf } from "./text"

export type Fields = Record<string, unknown>

/** The VM adds this key to whatever is thrown. */
const THROWN_FROM = "__stack__"

/** JavaScript lists the keys that are indexes first, in rising order. */
export function objectKeys(object: object): string[] {
  const keys: string[] = []
  if (hasItems(object)) for (let at = 0; at < object.length; at++) keys.push("" + at)
  let indexes = keys.length
  // The VM has no list at all for an array or a string.
  for (const key of Object.keys(object) ?? []) {
    if (isIndex(key)) {
      let at = indexes++
      while (at > 0 && +keys[at - 1] > +key) at--
      keys.insert(at, 1)
      keys[at] = key
    } else if (key !== THROWN_FROM) keys.push(key)
  }
  return keys
}

function hasItems(object: unknown): object is unknown[] {
  return Array.isArray(object) || typeof object === "string" || object instanceof Buffer
}

function isIndex(key: string): boolean {
  const index = +key
  return index >= 0 && index < 0xffffffff && "" + Math.floor(index) === key
}

/** The VM finds an array's items only by number. To any other object, 1 and "1" are the same key. */
export function itemKey(key: unknown): string {
  return (typeof key === "string" && isIndex(key) ? +key : key) as string
}

/** The collector frees an array's named fields while they are in use, which corrupts the heap. */
export function keyToWrite(object: unknown, key: unknown): string {
  if (!hasItems(object) || ((key as number) | 0) === key) return key as string
  throw new RangeError(`An array has no place ${key}. Its index must be a whole number`)
}

export function objectValues(object: Fields): unknown[] {
  return objectKeys(object).map((key) => object[itemKey(key)])
}

export function objectEntries(object: Fields): [string, unknown][] {
  return objectKeys(object).map((key) => [key, object[itemKey(key)]])
}

export function objectFromEntries(entries: Iterable<[unknown, unknown]>): Fields {
  const object: Fields = {}
  for (const entry of listOf(entries)) object[textOf(entry[0])] = entry[1]
  return object
}

export function objectAssign(target: Fields, ...sources: Fields[]): Fields {
  for (const source of sources) {
    if (!hasItems(source) && !hasItems(target)) Object.assign(target, source)
    else if (source != null) {
      for (const key of objectKeys(source))
        target[keyToWrite(target, itemKey(key))] = source[itemKey(key)]
    }
  }
  return target
}

export function objectHasOwn(object: object, key: string | number): boolean {
  key = itemKey(key)
  if (hasItems(object)) {
    if (key === "length") return true
    if (typeof key === "number") return key >= 0 && key < object.length && (key | 0) === key
  }
  return (Object.keys(object) ?? []).indexOf("" + key) >= 0
}

export function objectIs(a: unknown, b: unknown): boolean {
  return a === b || (a !== a && b !== b)
}

/** The VM cannot freeze. The result's type is what keeps it from being changed. */
export function objectFreeze(object: object): object {
  return object
}

export function objectCreate(prototype: object): object {
  return prototype ? Object.setPrototypeOf({}, prototype) : {}
}
