// Gives the fields of an instance, and those of a class itself, their first values.
import type * as TypeScript from "typescript-4"
import type { ClassLikeDeclaration as Class } from "typescript-4"
import type { Program, Value } from "../patches/internals"
import { ancestorsOf, classOf, hasBody, isStatic, methodOf } from "./class-members"
import { getField, refuse, setField } from "./emitter"
import { memberKey, PRIVATES_KEY } from "./keys"
import { isAuthors } from "./origins"
import { callRuntime } from "./runtime"
import { surveyOf } from "./survey"

/** What can tell a field that is undefined from one that is not there. */
const KEY_READERS = [
  "in",
  "...",
  "keys",
  "values",
  "entries",
  "stringify",
  "hasOwn",
  "hasOwnProperty",
]

export function initializeFields(
  program: Program,
  node: Class,
  constructor?: TypeScript.ConstructorDeclaration,
): void {
  const { ts, literal } = program.internals
  const { words } = surveyOf(program)
  const self = (): Value => program.emitThisExpression(node)
  const set = (member: TypeScript.NamedDeclaration, value: () => Value): void =>
    program.withLocation(member, () => {
      const isPrivate = ts.isPrivateIdentifier(member.name!)
      const holder = isPrivate ? getField(program, self(), PRIVATES_KEY) : self()
      setField(program, holder, memberKey(program, member), value())
    })

  const { Static, Abstract, Ambient } = ts.ModifierFlags
  const fields = node.members
    .filter(ts.isPropertyDeclaration)
    .filter((each) => !(ts.getCombinedModifierFlags(each) & (Static | Abstract | Ambient)))
  const areKeysRead = isAuthors(node) && KEY_READERS.some((word) => words.has(word))
  const setFields = (): void => {
    for (const field of fields) {
      const { initializer, name } = field
      if (initializer) set(field, () => program.emitExpr(initializer))
      else if (areKeysRead || ts.isPrivateIdentifier(name)) set(field, () => literal(undefined))
    }
  }
  const setParameters = (): void => {
    for (const each of constructor?.parameters ?? []) {
      if (ts.isParameterPropertyDeclaration(each, constructor!))
        set(each, () => program.getVarAtLocation(each).emit(program.writer))
    }
  }

  if (fields.some(({ name }) => ts.isPrivateIdentifier(name)))
    program.ignore(callRuntime(program, "makeRoomForPrivates", self()))
  // The VM looks through keys in order, and the handheld's own classes are tuned with their fields first.
  for (const step of isAuthors(node) ? [setParameters, setFields] : [setFields, setParameters])
    step()
}

/** Written where the class stands, since an initializer may use whatever stands above it. */
export function initializeStatics(program: Program, node: Class): void {
  const { ts } = program.internals
  const { writer } = program
  const self = (): Value => classOf(program, node).emit(writer)
  inheritStatics(program, node)
  for (const member of node.members) {
    const isBlock = ts.isClassStaticBlockDeclaration(member)
    const initializer = ts.isPropertyDeclaration(member) && member.initializer
    if (!isBlock && !(initializer && isStatic(program, member))) continue
    if (program.proc !== program.mainProc || program.isInLoop(node)) {
      refuse(member, "A class with static fields is made only once. Move it to the top level.")
    }
    if (isBlock) program.emitStmt(member.body)
    else if (initializer) {
      program.withLocation(member, () =>
        setField(program, self(), memberKey(program, member), program.emitExpr(initializer)),
      )
    }
  }
}

/** A class cannot have another as its prototype on the VM, so it gets copies of what it inherits. */
function inheritStatics(program: Program, node: Class): void {
  const { ts } = program.internals
  const { writer } = program
  const staticsOf = ({ members }: Class): TypeScript.ClassElement[] =>
    members.filter(
      (each) =>
        each.name &&
        !ts.isPrivateIdentifier(each.name) &&
        isStatic(program, each) &&
        (hasBody(each) || ts.isPropertyDeclaration(each)),
    )
  const taken = new Set(staticsOf(node).map((each) => memberKey(program, each)))
  for (const ancestor of ancestorsOf(program, node)) {
    for (const member of staticsOf(ancestor)) {
      const key = memberKey(program, member)
      if (taken.has(key) || !isAuthors(node)) continue
      taken.add(key)
      const value = hasBody(member)
        ? methodOf(program, member).reference(writer)
        : getField(program, classOf(program, ancestor).emit(writer), key)
      setField(program, classOf(program, node).emit(writer), key, value)
    }
  }
}
