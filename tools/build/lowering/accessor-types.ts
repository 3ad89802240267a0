// The VM has no getters or setters, so the code that uses a property must look for them. That is slow, and
// so is done only where the object's type allows one. Types are structural: a name is all that counts.
import type * as TypeScript from "typescript-4"
import type { Program } from "../patches/internals"
import { perProgram } from "./emitter"
import { surveyOf } from "./survey"

/** A class, its instances or an object literal, with a getter or a setter. */
interface Shape {
  names: Set<string>
  accessors: Set<string>
  isLiteral: boolean
}

const shapesOf = perProgram((program): Shape[] => {
  const { checker } = program
  const { ts } = program.internals
  const { accessors, classes } = surveyOf(program)
  if (!accessors.length) return []

  const shapeOf = (type: TypeScript.Type, literal?: TypeScript.ObjectLiteralExpression): Shape => {
    const members = checker.getPropertiesOfType(type)
    const own = literal?.properties.filter(ts.isAccessor).map(({ name }) => name) ?? []
    const symbols = literal
      ? own.map((name) => checker.getSymbolAtLocation(name)!)
      : members.filter(({ flags }) => flags & ts.SymbolFlags.Accessor)
    return {
      names: new Set(members.map(({ name }) => name)),
      accessors: new Set(symbols.map(({ name }) => name)),
      isLiteral: !!literal,
    }
  }
  const literals = new Set(
    accessors.map(({ parent }) => parent).filter(ts.isObjectLiteralExpression),
  )
  return [
    ...classes.flatMap((node) => {
      const symbol = program.getSymAtLocation(node)!
      const types = [
        checker.getDeclaredTypeOfSymbol(symbol),
        checker.getTypeOfSymbolAtLocation(symbol, node),
      ]
      return types.map((type) => shapeOf(type))
    }),
    ...[...literals].map((node) => shapeOf(checker.getTypeAtLocation(node), node)),
  ].filter((shape) => shape.accessors.size)
})

export function hasLiteralAccessors(program: Program): boolean {
  return shapesOf(program).some(({ isLiteral }) => isLiteral)
}

/** Whether a value of some type may have a getter or setter: of one name, or else of any. */
export function mayHaveAccessor(
  program: Program,
  typeOf: () => TypeScript.Type,
  name?: string,
): boolean {
  return shapesOf(program).some(
    (shape) =>
      (name === undefined || shape.accessors.has(name)) && couldBe(program, typeOf(), shape),
  )
}

function couldBe(program: Program, declared: TypeScript.Type, shape: Shape): boolean {
  const { checker } = program
  const { TypeFlags, SymbolFlags } = program.internals.ts
  const type = checker.getBaseConstraintOfType(declared) ?? declared
  if (type.isUnionOrIntersection()) return type.types.some((each) => couldBe(program, each, shape))
  if (type.flags & (TypeFlags.StringLike | TypeFlags.NumberLike | TypeFlags.BooleanLike))
    return false
  // Only by way of `any` or `unknown` does an instance of a class become a `Record<string, number>`.
  if (type.getStringIndexType() && !shape.isLiteral && !surveyOf(program).words.has("any"))
    return false
  return checker
    .getPropertiesOfType(type)
    .every(({ name, flags }) => flags & SymbolFlags.Optional || shape.names.has(name) || name in {})
}
