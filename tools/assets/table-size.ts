import { UserError } from "../../lib/errors"

/** The most bytes that one `hex` table may have. */
export const TABLE_LIMITS = {
  /** Past this, the VM reads `table[index]` as undefined. */
  indexed: 57_344,
  /** The compiler's own limit, which is the only one on sprites and tunes: natives read those. */
  any: 61_440,
}

/** What to say of something that is too large, or undefined if it is not. */
export function overLimit(
  what: string,
  size: number,
  limit: number,
  remedy: string,
): string | undefined {
  if (size <= limit) return undefined
  const [taken, most] = [size, limit].map((bytes) => bytes.toLocaleString("en"))
  return `${what} takes ${taken} bytes, over the limit of ${most}. ${remedy}`
}

export function checkTableSize(...measures: Parameters<typeof overLimit>): void {
  const problem = overLimit(...measures)
  if (problem) throw new UserError(problem)
}
