import { toHex } from "../../../lib/bytes"
import { DEBUGGABLE_PASSES, optimize } from "../optimizer/optimize"
import { packData } from "../optimizer/pack-data"
import { readProgram } from "../optimizer/read-program"
import { trimSpecs } from "../optimizer/specs"
import { addSymbols } from "../optimizer/symbols"
import { unseenNames } from "../optimizer/unseen-names"
import { writeProgram } from "../optimizer/write-program"
import type { Internals, Program } from "./internals"

/** The compiler writes each construct the one plain way, and code is limited to 64 KB. */
export function runOptimizer(internals: Internals): void {
  const { ts, Program } = internals
  const { serialize } = Program.prototype
  Program.prototype.serialize = function (this: Program) {
    const { tables, origins } = readProgram(this, internals)
    const { passes = DEBUGGABLE_PASSES } = this.host
    const unseen = unseenNames(this, ts)
    const optimized = optimize(tables, passes, unseen)
    const encoded = writeProgram(this, optimized, origins)
    if (passes.includes("unused") && unseen !== "any")
      trimSpecs(this, optimized.funcs, tables.builtinStrings)
    const output = serialize.call(this)
    addSymbols(output.dbg, optimized, encoded, tables.asciiStrings)
    if (passes.includes("tables")) {
      output.binary = packData(output.binary)
      output.dbg.binary = { hex: toHex(output.binary) }
    }
    return output
  }
}
