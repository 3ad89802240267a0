import { UserError } from "../../lib/errors"
import type { Export } from "../assets/exports"
import { checkTableSize, TABLE_LIMITS } from "../assets/table-size"
import { displayPath } from "../files"
import { tokensOf } from "./tokens"

/** Every game's arrays are made at power-on. So many leave the stock games room to run. */
export const SAFE_ARRAY_SLOTS = 3000
/** More than so many would not fit in the heap even beside the smallest shell. */
const MAX_ARRAY_SLOTS = 7000
const SLOT_BYTES = 8

/** Refuses a `hex` table or a string in an author's own code that the VM could not read to its end. */
export function checkLiterals(file: string, source: string): void {
  if (Buffer.byteLength(source) <= TABLE_LIMITS.indexed) return
  const tokens = tokensOf(source)
  tokens.forEach(({ 0: token, index }, at) => {
    if (!/^["'`]/.test(token) || Buffer.byteLength(token) <= TABLE_LIMITS.indexed) return
    const place = `${displayPath(file)}:${source.slice(0, index).split("\n").length}`
    const text = token.slice(1, -1)
    const [kind, size] =
      tokens[at - 1]?.[0] === "hex"
        ? ["hex table", text.replace(/\/\/.*|\s/g, "").length >> 1]
        : ["string", Buffer.byteLength(text.replace(/\\(x..|u....|.)/g, "_"))]
    checkTableSize(`${place}: the ${kind}`, size, TABLE_LIMITS.indexed, "Split it in two.")
  })
}

/** Refuses the tables of a project's games if, as arrays, they could not fit in the heap. */
export function checkArrays(arrays: Export[]): void {
  const [problem] = arraysOver(arrays, MAX_ARRAY_SLOTS, "limit")
  if (problem) throw new UserError(problem)
}

/** A small handheld has room for more than the stock one, so this is only a warning. */
export function arrayWarnings(arrays: Export[]): string[] {
  return arraysOver(arrays, SAFE_ARRAY_SLOTS, "safe limit")
}

function arraysOver(arrays: Export[], limit: number, limitName: string): string[] {
  const total = arrays.reduce((sum, { slots = 0 }) => sum + slots, 0)
  if (total <= limit) return []
  const [{ name, place, slots = 0 }] = arrays.toSorted((a, b) => (b.slots ?? 0) - (a.slots ?? 0))
  const count = (number: number): string => number.toLocaleString("en")
  return [
    `${place}: ${name} is an array of ${count(slots)} numbers. That makes ${count(total)} in all ` +
      `the games, over the ${limitName} of ${count(limit)}: each takes ${SLOT_BYTES} bytes of ` +
      "heap, and the handheld restarts if that runs out. A table whose numbers are all from 0 " +
      "to 255 stays in flash, so split larger numbers into two columns.",
  ]
}
