// Properties that are more than a slot in an object: getters and setters, `super.name` and `#name`.
import type * as TypeScript from "typescript-4"
import type { AccessExpression, Node } from "typescript-4"
import { Op } from "../optimizer/ops"
import type { CachedValue, Internals, Program, Target, Value } from "../patches/internals"
import { mayHaveAccessor } from "./accessor-types"
import { ancestorsOf, classNamed, inheritedMember, isStatic, methodOf } from "./class-members"
import { call, getField, override, refuse } from "./emitter"
import { fixedKey, GETTER, keyOf, memberKey, privateMember, PRIVATES_KEY, SETTER } from "./keys"
import { isAuthors, originOf } from "./origins"
import { runtimeFunction } from "./runtime"
import { surveyOf } from "./survey"

export function lowerProperties(internals: Internals): void {
  const read = (program: Program, usual: () => Value, node: AccessExpression): Value => {
    refuseCopiedStatic(program, node)
    const target = specialProperty(program, node)?.()
    if (!target) return usual()
    const value = target.read()
    target.free()
    return value
  }
  override(internals, "emitPropertyAccessExpression", read)
  override(internals, "emitElementAccessExpression", read)
}

/** If a property is not a plain one, gives what works out its object, to be read or written. */
export function specialProperty(program: Program, node: Node): (() => Target) | undefined {
  const { ts } = program.internals
  if (!ts.isAccessExpression(node)) return undefined
  if (node.expression.kind === ts.SyntaxKind.SuperKeyword) return () => superProperty(program, node)

  const parts = (): [CachedValue, Value] => {
    const { obj, idx } = program.tryEmitIndex(node)
    return [program.writer.cacheValue(obj, true), idx]
  }
  if (ts.isPropertyAccessExpression(node) && ts.isPrivateIdentifier(node.name)) {
    const member = privateMember(program, node.name)
    if (ts.isAccessor(member)) return () => accessorProperty(program, ...parts(), true)
    return isStatic(program, member) ? undefined : () => privateProperty(program, ...parts())
  }
  if (!surveyOf(program).accessors.length || !mayBeAccessor(program, node)) return undefined
  const isSure =
    node.expression.kind === ts.SyntaxKind.ThisKeyword &&
    !!program.getSymAtLocation(node)?.declarations?.some((each) => ts.isAccessor(each) && each.body)
  return () => accessorProperty(program, ...parts(), isSure)
}

function mayBeAccessor(program: Program, node: AccessExpression): boolean {
  const { checker } = program
  const { ts } = program.internals
  const objectType = (): TypeScript.Type => checker.getTypeAtLocation(node.expression)
  if (ts.isPropertyAccessExpression(node))
    return mayHaveAccessor(program, objectType, node.name.text)
  if (originOf(node) === "runtime") return false
  const key = checker.getTypeAtLocation(node.argumentExpression)
  return (key.isUnion() ? key.types : [key]).some(
    (each) =>
      !(each.flags & (ts.TypeFlags.NumberLike | ts.TypeFlags.ESSymbolLike)) &&
      mayHaveAccessor(program, objectType, each.isStringLiteral() ? each.value : undefined),
  )
}

/** Uses the object's getter or setter if it has one. It `isSure` to, or else that is looked up. */
export function accessorProperty(
  program: Program,
  object: CachedValue,
  keyValue: Value,
  isSure = false,
): Target {
  const { writer } = program
  const name = keyValue.strValue
  const key = writer.cacheValue(keyValue, name === undefined)
  const accessor = (prefix: string): Value =>
    writer.emitIndex(
      object.emit(),
      name === undefined
        ? writer.emitExpr(Op.Add, writer.emitString(prefix), key.emit())
        : writer.emitString(prefix + name),
    )
  return {
    read() {
      if (isSure) return call(program, accessor(GETTER))
      const held = writer.cacheValue(accessor(GETTER), true)
      writer.emitIfAndPop(
        held.emit(),
        () => held.store(call(program, held.emit())),
        () => held.store(writer.emitIndex(object.emit(), key.emit())),
      )
      return held.finalEmit()
    },
    write(source) {
      if (isSure) return writer.emitCall(accessor(SETTER), source)
      const value = writer.cacheValue(source, true)
      const setter = writer.cacheValue(accessor(SETTER), true)
      writer.emitIfAndPop(
        setter.emit(),
        () => writer.emitCall(setter.emit(), value.emit()),
        () => writer.emitStmt(Op.StoreIndex, object.emit(), key.emit(), value.emit()),
      )
      setter.free()
      value.free()
    },
    free() {
      object.free()
      key.free()
    },
  }
}

/** A getter with no setter must throw when it is set, and hide any setter that it would inherit. */
export function missingHalves(
  program: Program,
  accessors: TypeScript.AccessorDeclaration[],
): { accessor: TypeScript.AccessorDeclaration; key: string; emit: () => Value }[] {
  const keys = accessors.map((each) => memberKey(program, each))
  return accessors.flatMap((accessor) => {
    const isGetter = program.internals.ts.isGetAccessor(accessor)
    const key = (isGetter ? SETTER : GETTER) + fixedKey(program, accessor.name)
    const emit = (): Value => runtimeFunction(program, isGetter ? "noSetter" : "noGetter")
    return keys.includes(key) ? [] : { accessor, key, emit }
  })
}

/** Private fields are in a prototype of the object's own, where reading finds them and listing does not. */
function privateProperty(program: Program, object: CachedValue, keyValue: Value): Target {
  const { writer } = program
  const key = writer.cacheValue(keyValue)
  return {
    read: () => writer.emitIndex(object.emit(), key.emit()),
    write: (value) =>
      writer.emitStmt(
        Op.StoreIndex,
        getField(program, object.emit(), PRIVATES_KEY),
        key.emit(),
        value,
      ),
    free: () => object.free(),
  }
}

function superProperty(program: Program, node: AccessExpression): Target {
  const { writer } = program
  const { ts } = program.internals
  const name = ts.isPropertyAccessExpression(node)
    ? keyOf(program, node.name)
    : program.constantFold(node.argumentExpression)?.val
  const bound = (prefix: string): Value | undefined => {
    const member = inheritedMember(program, node, prefix + name)
    const method = member && methodOf(program, member).reference(writer)
    return method && writer.emitExpr(Op.Bind, method, program.emitThisExpression(node.expression))
  }
  const required = (prefix: string): Value =>
    bound(prefix) ??
    refuse(
      node,
      "super reaches only the methods, getters and setters of your own classes. Write this.",
    )
  return {
    read: () => bound("") ?? call(program, required(GETTER)),
    write: (value) => writer.emitCall(required(SETTER), value),
    free: () => {},
  }
}

/** A subclass has a copy of each static field, which would not follow a change to the original. */
export function refuseCopiedStatic(program: Program, node: Node): void {
  const { ts } = program.internals
  if (!ts.isPropertyAccessExpression(node) || !isAuthors(node)) return
  const field = program.getSymAtLocation(node)?.valueDeclaration
  if (!field || !ts.isPropertyDeclaration(field) || !isStatic(program, field)) return
  if (ts.getCombinedModifierFlags(field) & ts.ModifierFlags.Readonly) return
  const owner = field.parent as TypeScript.ClassLikeDeclaration
  if (classNamed(program, node.expression)?.definition === owner) return
  const container = ts.getThisContainer(node, false)
  if (container.parent === owner && !ts.isFunctionLike(container)) return
  const isCopied = surveyOf(program).classes.some(
    (each) =>
      isAuthors(each) &&
      ancestorsOf(program, each).includes(owner) &&
      !each.members.some(({ name }) => name?.getText() === node.name.text),
  )
  if (!isCopied) return
  const name = `${owner.name?.text}.${node.name.text}`
  refuse(node, `A subclass does not share a static field. Write ${name}, or make it readonly.`)
}
