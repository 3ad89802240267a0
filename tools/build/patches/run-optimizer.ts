import { optimize, PASSES } from "../optimizer/optimize"
import { readProgram } from "../optimizer/read-program"
import { addSymbols } from "../optimizer/symbols"
import { writeProgram } from "../optimizer/write-program"
import type { Internals, Program } from "./internals"

/** The compiler writes each construct the one plain way, and code is limited to 64 KB. */
export function runOptimizer({ ts, Program }: Internals): void {
  const { serialize } = Program.prototype
  Program.prototype.serialize = function (this: Program) {
    const { tables, origins } = readProgram(this, ts)
    const optimized = optimize(tables, this.host.passes ?? PASSES)
    const encoded = writeProgram(this, optimized, origins)
    const output = serialize.call(this)
    addSymbols(output.dbg, optimized, encoded, tables.asciiStrings)
    return output
  }
}
