// Part of the pass "unused". A service's spec names every packet and field, but the VM goes by their
// numbers. So only the names that the program has anyway are kept, unless it can ask for others.
import type { Program } from "../patches/internals"
import { contains, type Func, type Node } from "./code"
import { isCall, isConstant } from "./effects"
import { Builtin, Op } from "./ops"

/** It is built into the VM, and so takes no room. */
const NO_NAME = "inline"

export function leaveOutPacketNames(program: Program, funcs: Func[]): void {
  if (funcs.some(({ body }) => body.some(asksForSpecs))) return
  const { serializeSpecs, addString, asciiLiterals } = program
  const withFewerNames: Program = Object.create(program)
  withFewerNames.addString = (text) => {
    const count = asciiLiterals.length
    const index = addString.call(program, text)
    const isService = /^[A-Z]/.test(text)
    if (isService || asciiLiterals.length === count) return index
    asciiLiterals.pop()
    return addString.call(program, NO_NAME)
  }
  program.serializeSpecs = () => serializeSpecs.call(withFewerNames)
}

function isField({ op, number }: Node, ...names: Builtin[]): boolean {
  return op === Op.BuiltinField && names.includes(number)
}

function asksForSpecs(statement: Node): boolean {
  const [callee, name] = statement.operands
  if (isCall(statement) && isField(callee, Builtin.Lookup) && name && isConstant(name))
    return asksForSpecs(callee.operands[0])
  return contains(statement, (each) => isField(each, Builtin.Spec, Builtin.Lookup, Builtin.ByCode))
}
