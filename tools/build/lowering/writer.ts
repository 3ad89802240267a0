// Mends the code writer, which fails an assertion on code that it could well write.
import { Op, STACK_DEPTH } from "../optimizer/ops"
import type { Internals, OpWriter, Value } from "../patches/internals"
import { call, getField, override } from "./emitter"

const MAX_ARGUMENTS = Op.Call8 - Op.Call0

export function mendWriter(internals: Internals): void {
  const { OpWriter, literal } = internals
  const { emitCall, emitStmt } = OpWriter.prototype

  OpWriter.prototype.emitCall = function (this: OpWriter, callee, ...args) {
    if (args.length <= MAX_ARGUMENTS) return emitCall.call(this, callee, ...args)
    this.emitStmt(Op.NewArray, literal(args.length))
    const list = this.cacheValue(this.prog.retVal())
    for (let at = 0; at < args.length; at += MAX_ARGUMENTS) {
      const push = getField(this.prog, list.emit(), "push")
      call(this.prog, push, ...args.slice(at, at + MAX_ARGUMENTS)).ignore()
    }
    this.emitStmt(Op.CallWithArray, callee, list.finalEmit())
  }

  // A statement's operands share the stack, but only each by itself is held to its depth.
  OpWriter.prototype.emitStmt = function (this: OpWriter, op, ...operands) {
    operands.forEach((each, below) => below + each.maxstack > STACK_DEPTH && this.spillValue(each))
    emitStmt.call(this, op, ...operands)
  }

  // The temporaries inside a value that is not used must be given back, as those of `++o.n;` must.
  const release = ({ args }: Value): void =>
    args?.forEach((each) => (each._cachedValue ? each._cachedValue.free() : release(each)))
  override(internals, "ignore", (_, usual, value) => {
    usual()
    release(value)
  })

  override(internals, "emitNested", (program, _, outer) => {
    for (const inner of outer.nestedProcs) {
      const { write } = inner
      if (!write) program.emitFunction(inner.sourceNode as never, inner)
      else {
        program.withProcedure(inner, () => {
          write()
          program.finalizeProc(inner)
        })
      }
    }
  })
}
