import { Fields } from "./object"
import { readGetters } from "./properties"

type Clone = (value: unknown) => unknown

export function globalStructuredClone(original: unknown): unknown {
  const originals: unknown[] = []
  const copies: unknown[] = []
  const clone: Clone = (value) => {
    if (typeof value === "function") throw new Error("A function could not be cloned")
    if (typeof value !== "object" || value === null) return value
    const seen = originals.indexOf(value)
    if (seen >= 0) return copies[seen]
    const copy = Array.isArray(value) ? [] : value instanceof Buffer ? Buffer.from(value) : {}
    originals.push(value)
    copies.push(copy)
    copyParts(value as Fields, copy as Fields, clone)
    return copy
  }
  return clone(original)
}

function copyParts(value: Fields, copy: Fields, clone: Clone): void {
  const table = value as { cloneInto?: (copy: Fields, clone: Clone) => void }
  if (table.cloneInto) return table.cloneInto(copy, clone)
  if (Array.isArray(value)) for (let at = 0; at < value.length; at++) copy[at] = clone(value[at])
  else for (const key of Object.keys(readGetters(value)) ?? []) copy[key] = clone(value[key])
}
