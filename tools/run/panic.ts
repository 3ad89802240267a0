import { UserError } from "../../lib/errors"
import type { Handheld } from "../../sim/host/handheld"
import { type DebugInfo, withSourceLines } from "../../lib/program"

/** Ends the command, with a stack in source lines, if the handheld's program stops. */
export function throwOnPanic(handheld: Handheld, debug: DebugInfo): void {
  handheld.on("panic", (log) => {
    throw new UserError(`the program stopped.\n${withSourceLines(log, debug)}`)
  })
}
