// The compiler puts an enum's values where they are used. An enum that is also used whole gets an object.
import type * as TypeScript from "typescript-4"
import {
  type Internals,
  type Program,
  type Value,
  type Variable,
  VariableKind,
} from "../patches/internals"
import { atStartUp, newObject, override, perProgram, refuse, setField } from "./emitter"
import { fixedKey } from "./keys"
import { isAuthors } from "./origins"

type Constant = string | number

const objectsOf = perProgram(() => new Map<TypeScript.Symbol, Variable>())

export function lowerEnums(internals: Internals): void {
  const { ts } = internals

  override(internals, "emitIdentifier", (program, usual, name) => {
    const symbol = program.getSymAtLocation(name)
    const isEnum = symbol && symbol.flags & ts.SymbolFlags.RegularEnum
    return isEnum ? enumObject(program, symbol).emit(program.writer) : usual()
  })

  // TypeScript 4.9 works out no member that names a constant, and the compiler would make it undefined.
  override(internals, "assignCellsToStmt", (program, usual, node) => {
    if (!ts.isEnumDeclaration(node) || !isAuthors(node)) return usual()
    let next = 0
    for (const member of node.members) {
      const folded: unknown = member.initializer
        ? program.constantFold(member.initializer)?.val
        : next
      const val: unknown = program.checker.getConstantValue(member) ?? folded
      if (val === undefined)
        program.reportError(member, "A member of an enum must be a constant. Write its value.")
      Object.assign(member, { __ds_const_val: { val: val ?? 0 } })
      next = Number(val ?? 0) + 1
    }
  })

  override(internals, "emitElementAccessExpression", (program, usual, node) => {
    const key = node.argumentExpression
    const member = ts.isStringLiteralLike(key) && program.getSymAtLocation(key)?.valueDeclaration
    return member && ts.isEnumMember(member)
      ? emitConstant(program, valueOf(program, member))
      : usual()
  })
}

function valueOf(program: Program, member: TypeScript.EnumMember): Constant {
  const { __ds_const_val: folded } = member as { __ds_const_val?: { val: Constant } }
  return (
    folded?.val ??
    program.checker.getConstantValue(member) ??
    refuse(member, "A member of an enum must be a constant. Write its value.")
  )
}

function emitConstant({ writer, internals }: Program, value: Constant): Value {
  return typeof value === "string" ? writer.emitString(value) : internals.literal(value)
}

function enumObject(program: Program, symbol: TypeScript.Symbol): Variable {
  const { ts, Variable } = program.internals
  const known = objectsOf(program).get(symbol)
  if (known) return known

  const declarations = symbol.declarations!.filter(ts.isEnumDeclaration)
  // An object of Node's own, so that its keys are in JavaScript's order.
  const entries: Record<string, Constant> = Object.create(null)
  for (const member of declarations.flatMap(({ members }) => members)) {
    const name = fixedKey(program, member.name)
    const value = (entries[name] = valueOf(program, member))
    if (typeof value === "number") entries[value] = name
  }
  const variable = new Variable(declarations[0], VariableKind.Global, program.globals)
  objectsOf(program).set(symbol, variable)
  atStartUp(program, declarations[0], () => {
    program.emitStore(variable, newObject(program))
    for (const [key, value] of Object.entries(entries))
      setField(program, variable.emit(program.writer), key, emitConstant(program, value))
  })
  return variable
}
