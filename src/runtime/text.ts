// Any value as text. The VM writes an array as "array", and never calls a `toString`.
import { arrayJoin, joinPlain } from "./array"
import { numberFromPrimitive } from "./number"
import { numberText } from "./number-text"
import { objectHasOwn } from "./object"
import { compareText } from "./string"

export function stringOf(...values: unknown[]): string {
  return values.length > 0 ? textOf(values[0]) : ""
}

export function textOf(value: unknown): string {
  if (typeof value === "number") return numberText(value)
  if (typeof value !== "object" || value === null) return "" + value
  if (Array.isArray(value)) return arrayJoin(value)
  const object = value as { toString?: () => string }
  if (object.toString) return object.toString()
  if (!isError(value)) return "[object Object]"
  const { message } = value as Error
  return errorName(value as Error) + (message ? ": " + message : "")
}

/** `a + b`, where the types do not say whether it adds or joins. */
export function plus(a: unknown, b: unknown): unknown {
  if (typeof a === "object") a = primitiveOf(a)
  if (typeof b === "object") b = primitiveOf(b)
  const joins = typeof a === "string" || typeof b === "string"
  return joins ? textOf(a) + textOf(b) : (a as number) + (b as number)
}

/** Negative, zero or positive as `a` is below, at or above `b`, and NaN if they have no order. */
export function compareValues(a: unknown, b: unknown): number {
  if (typeof a === "object" || typeof b === "object") return compareValues(ordered(a), ordered(b))
  if (typeof a === "string" && typeof b === "string") return compareText(a, b)
  const x = numberFromPrimitive(a)
  const y = numberFromPrimitive(b)
  return x === y ? 0 : x - y
}

/** An array is ordered as its text. The VM's own is near enough, and needs no code for fractions. */
function ordered(value: unknown): unknown {
  if (typeof value !== "object") return value
  const object = value as { valueOf?: () => unknown; toString?: () => string }
  if (value === null) return 0
  if (Array.isArray(value)) return value.join()
  return object.valueOf ? object.valueOf() : object.toString ? object.toString() : "[object Object]"
}

/** An array of items that the VM writes right. */
export function listText(items: unknown[]): string {
  return items == null ? "" + items : joinPlain(items)
}

export function primitiveOf(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value
  const object = value as { valueOf?: () => unknown }
  return object.valueOf ? object.valueOf() : textOf(value)
}

/** To the VM, a SyntaxError is no Error. */
export function isError(value: unknown): boolean {
  return value instanceof Error || value instanceof SyntaxError
}

/** The VM gives the name of the error's class, and JavaScript that of the standard class behind it. */
export function errorName(error: Error): string {
  if (!isError(error) || objectHasOwn(error, "name")) return error.name
  if (error instanceof RangeError) return "RangeError"
  if (error instanceof TypeError) return "TypeError"
  return error instanceof SyntaxError ? "SyntaxError" : "Error"
}
