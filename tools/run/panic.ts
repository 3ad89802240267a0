import { UserError } from "../../sim/errors"
import type { Handheld } from "../../sim/handheld"
import { type DebugInfo, withSourceLines } from "../../sim/program"

/** Ends the command, with a stack in source lines, if the handheld's program stops. */
export function throwOnPanic(handheld: Handheld, debug: DebugInfo): void {
  handheld.on("panic", (log) => {
    throw new UserError(`the program stopped.\n${withSourceLines(log, debug)}`)
  })
}
