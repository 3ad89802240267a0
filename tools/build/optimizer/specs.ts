// Part of the pass "unused". A service's spec has every packet, and names each and its fields. The VM
// goes by their numbers, so only the names that the program has anyway are kept.
import type { Program, Spec } from "../patches/internals"
import { contains, type Func, type Node, walk } from "./code"
import { isCall, isConstant } from "./effects"
import { Builtin, Op } from "./ops"

/** It is built into the VM, and so takes no room. */
const NO_NAME = "inline"
/** The first two specs are those that all others inherit from. */
const BASE_SPECS = 2
/** Without this bit in its number, a packet is common to all services, and may have their name for it. */
const OWN_PACKET = 0x80

export function trimSpecs(program: Program, funcs: Func[], builtinStrings: string[]): void {
  // What is left of the program, once look-ups of a packet by its name are taken out.
  const code = funcs.flatMap(({ body }) => body.flatMap(withoutLookUp))
  if (code.some((each) => contains(each, asksForSpecs))) return

  const { serializeSpecs, addString, asciiLiterals, usedSpecs } = program
  const names = new Set([...asciiLiterals, ...builtinStrings].map(plainName))
  const received = specsThatReceive(code, usedSpecs)
  const trimmed: Program = Object.create(program)
  trimmed.usedSpecs = usedSpecs.map((spec) => {
    // The compiler would write the fields of inherited packets again, with nothing that leads to them.
    const own = spec.packets.filter(({ derived }) => !derived)
    const mayBeAskedFor = ({ name, identifier }: Spec["packets"][0]): boolean =>
      !(identifier & OWN_PACKET) || names.has(plainName(name))
    // The VM refuses a spec with no packets.
    const packets = own.filter((each, at) => !at || received.has(spec) || mayBeAskedFor(each))
    return { ...spec, packets }
  })
  trimmed.addString = (text) => {
    const count = asciiLiterals.length
    const index = addString.call(program, text)
    const isService = /^[A-Z]/.test(text)
    if (isService || asciiLiterals.length === count) return index
    asciiLiterals.pop()
    return addString.call(program, NO_NAME)
  }
  program.serializeSpecs = () => serializeSpecs.call(trimmed)
}

function plainName(name: string): string {
  return name.replaceAll("_", "").toLowerCase()
}

function isField({ op, number }: Node, ...names: Builtin[]): boolean {
  return op === Op.BuiltinField && names.includes(number)
}

function asksForSpecs(value: Node): boolean {
  return isField(value, Builtin.Spec, Builtin.Lookup, Builtin.ByCode)
}

function withoutLookUp(statement: Node): Node[] {
  const [callee, name] = statement.operands
  if (!isCall(statement) || !isField(callee, Builtin.Lookup) || !name || !isConstant(name))
    return [statement]
  return callee.operands.filter(({ op }) => op !== Op.Spec)
}

/** Those that may have to decode any packet: a role has one, or the program holds it. */
function specsThatReceive(code: Node[], specs: Spec[]): Set<Spec> {
  const found = new Set(specs.slice(0, BASE_SPECS))
  const note = ({ op, number }: Node): void => {
    if (op === Op.Spec || op === Op.SpecPrototype) found.add(specs[number])
  }
  const allocates = ({ op, number }: Node): boolean =>
    (op === Op.DsField || op === Op.BuiltinField) && number === Builtin.AllocRole
  for (const statement of code) {
    walk(statement, note)
    if (!contains(statement, allocates)) continue
    const [, service] = statement.operands
    const isKnown = isCall(statement) && service?.op === Op.Integer
    for (const spec of specs)
      if (!isKnown || (spec.classIdentifier | 0) === service.number) found.add(spec)
  }
  return found
}
