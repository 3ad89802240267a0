// The VM's keys are strings. These are the strings that stand for the other kinds of member.
import type * as TypeScript from "typescript-4"
import type { Internals, Program, Value } from "../patches/internals"
import { override, refuse } from "./emitter"
import { surveyOf } from "./survey"

export const ITERATOR_KEY = "@@iterator"
/** Before a name, these give its getter and setter. No table of commands has such a key, as one has "get lamp". */
export const GETTER = "<get>"
export const SETTER = "<set>"
/** Under this key an object has the prototype that holds its `#private` fields. */
export const PRIVATES_KEY = "#"

export function lowerKeys(internals: Internals): void {
  const { ts } = internals
  override(internals, "forceName", (program, usual, name) =>
    ts.isPropertyName(name) ? fixedKey(program, name) : usual(),
  )
  override(internals, "constantFold", (program, usual, node) => {
    const isIterator =
      ts.isPropertyAccessExpression(node) &&
      node.name.text === "iterator" &&
      program.nodeName(node.expression) === "#Symbol"
    if (!isIterator) return usual()
    program.markMethodUsed(`*${ITERATOR_KEY}`)
    return { val: ITERATOR_KEY }
  })
}

/** The key of a name, unless it is worked out as the program runs. */
export function keyOf(program: Program, name: TypeScript.PropertyName): string | undefined {
  const { ts } = program.internals
  if (ts.isPrivateIdentifier(name)) return privateKey(program, name)
  if (!ts.isComputedPropertyName(name)) return name.text
  const folded = program.constantFold(name.expression)
  return folded ? String(folded.val) : undefined
}

export function fixedKey(program: Program, name: TypeScript.PropertyName): string {
  return keyOf(program, name) ?? refuse(name, "This name must be a constant. Write it out.")
}

export function emitKey(program: Program, name: TypeScript.PropertyName): Value {
  const key = keyOf(program, name)
  if (key !== undefined) return program.writer.emitString(key)
  return program.emitExpr((name as TypeScript.ComputedPropertyName).expression)
}

/** The key under which a member of a class or an object is stored. */
export function memberKey(program: Program, member: TypeScript.NamedDeclaration): string {
  const { ts } = program.internals
  const prefix = ts.isGetAccessor(member) ? GETTER : ts.isSetAccessor(member) ? SETTER : ""
  return prefix + fixedKey(program, member.name as TypeScript.PropertyName)
}

/** The member of an enclosing class that a `#name` stands for. */
export function privateMember(
  { internals: { ts } }: Program,
  name: TypeScript.PrivateIdentifier,
): TypeScript.ClassElement {
  for (let node: TypeScript.Node = name; node; node = node.parent) {
    const member =
      ts.isClassLike(node) && node.members.find((each) => each.name?.getText() === name.text)
    if (member) return member
  }
  refuse(name, `No class around this has a ${name.text}.`)
}

/** A class and its subclass may each have a `#name` of their own. */
function privateKey(program: Program, name: TypeScript.PrivateIdentifier): string {
  const owner = privateMember(program, name).parent as TypeScript.ClassLikeDeclaration
  return `${name.text}#${surveyOf(program).classes.indexOf(owner)}`
}
