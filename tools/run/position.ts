// "pocket-brick/trace": what a game's *.trace.ts files import.
import { quote, UserError } from "../../lib/errors"

export { quote }

/** A trace line: a game's position in the form that `--trace` prints and `--from` takes. */
export type Position = Record<string, unknown>

/** Turns a game's saved state into trace lines and back, by way of the game's own rules. */
export interface Tracer {
  /** Names that `--open` takes for this game, each with the index of every option's value. */
  modes?: Record<string, number[]>
  /** `step` counts the game's lines before this one. `outcome` is the game's `playing.outcome`. */
  describe(state: number[], step: number, outcome?: number): Position
  /** A field that `position` leaves out takes its value from a new game. */
  stateFrom?(position: Position, seed: number, options: number[]): number[]
  /** Whether an event, such as "press" or "tick", gets a line. If left out: when the line changes. */
  isStep?(event: string, before: Position, after: Position): boolean
}

export function refusePosition(problem: string): never {
  throw new UserError(`--from: ${problem}`)
}

export function onlyFields(position: Position, fields: string[]): void {
  const stray = Object.keys(position).find((field) => !fields.includes(field))
  if (stray) refusePosition(`this game has no field ${quote(stray)}. Use ${fields.join(", ")}.`)
}

/** Checks "score", "won" and "over", and that there is no field but `others` besides. */
export function scoredFields(
  position: Position,
  others: string[],
): { score?: number; won?: boolean } {
  onlyFields(position, [...others, "score", "won", "over"])
  for (const field of ["won", "over"]) {
    if (field in position && typeof position[field] !== "boolean") {
      refusePosition(`"${field}" must be true or false.`)
    }
  }
  if ("score" in position) wholeNumber(position, "score", 0, 99_999_999)
  return position
}

export function wholeNumber(
  position: Position,
  field: string,
  least: number,
  most: number,
): number {
  const value = position[field]
  if (isWithin(value, least, most)) return value
  return refusePosition(`"${field}" must be a whole number from ${least} to ${most}.`)
}

export function wholeNumbers(
  position: Position,
  field: string,
  count: number,
  least: number,
  most: number,
): number[] {
  const values = position[field]
  const isList = Array.isArray(values) && values.length === count
  if (isList && values.every((value) => isWithin(value, least, most))) return values
  return refusePosition(
    `"${field}" must be a list of ${count} whole numbers from ${least} to ${most}.`,
  )
}

function isWithin(value: unknown, least: number, most: number): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= least && value <= most
}
