import { printable, UserError } from "../../lib/errors"
import { describeFileError } from "../files"

/** Why a build failed, for a server that must outlive any error. */
export function describeFailure(error: unknown): string {
  const known = error instanceof UserError ? error.message : describeFileError(error)
  return printable(known ?? (error as Error).stack ?? String(error))
}
