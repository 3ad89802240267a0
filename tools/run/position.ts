import { quote, UserError } from "../../lib/errors"

/** A trace line: a game's position in the form that `--trace` prints and `--from` takes. */
export type Position = Record<string, unknown>

/** Turns a game's saved state into trace lines and back, by way of the game's own rules. */
export interface Tracer {
  describe(state: number[], isStart?: boolean): Position
  /** A field that `position` leaves out takes its value from a new game. */
  stateFrom(position: Position, seed: number, options: number[]): number[]
  /** Whether a press or a tick that led from one position to another gets a line. */
  isStep(event: string, before: Position, after: Position): boolean
}

export function refusePosition(problem: string): never {
  throw new UserError(`--from: ${problem}`)
}

export function parsePosition(json: string): Position {
  let position: unknown
  try {
    position = JSON.parse(json)
  } catch {
    // Refused below, like JSON of the wrong kind.
  }
  if (typeof position === "object" && position && !Array.isArray(position))
    return position as Position
  return refusePosition(`${quote(json)} is not a JSON object. Pass a line that --trace printed.`)
}

/** Checks the fields that every game's trace has, and that there is none but `others` besides. */
export function commonFields(
  position: Position,
  others: string[],
): { score?: number; won?: boolean } {
  const fields = [...others, "score", "won", "over"]
  const stray = Object.keys(position).find((field) => !fields.includes(field))
  if (stray) refusePosition(`this game has no field ${quote(stray)}. Use ${fields.join(", ")}.`)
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
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most)
    return value
  return refusePosition(`"${field}" must be a whole number from ${least} to ${most}.`)
}
