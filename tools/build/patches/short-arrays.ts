import { callRuntime } from "../lowering/runtime"
import type { Internals, Program } from "./internals"

const MAX_ARGUMENTS = 8

/** `[a, b]` would be allocated, kept in a temporary and pushed to. A call is 7 bytes and 3 ops less. */
export function makeShortArraysByCall({ ts, Program }: Internals): void {
  const { emitArray } = Program.prototype
  Program.prototype.emitArray = function (this: Program, elements) {
    const isShort = elements.length > 0 && elements.length <= MAX_ARGUMENTS
    const isSpread = elements.some((each) => ts.isSpreadElement(each) || ts.isJsxExpression(each))
    if (!isShort || isSpread) return emitArray.call(this, elements)
    return callRuntime(this, "arrayOf", ...elements.map((each) => this.emitExpr(each)))
  }
}
