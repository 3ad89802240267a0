// Destructuring, in declarations, parameters and assignments alike.
import type * as TypeScript from "typescript-4"
import type { BindingName, Expression, Node } from "typescript-4"
import { Op } from "../optimizer/ops"
import type { CachedValue, Program, Value } from "../patches/internals"
import { mayHaveAccessor } from "./accessor-types"
import { call, getField } from "./emitter"
import { sequenceOf } from "./iteration"
import { emitKey, keyOf } from "./keys"
import { withGettersRead } from "./objects"
import { isAuthors } from "./origins"
import { accessorProperty } from "./properties"
import { callRuntime } from "./runtime"

type Pattern = TypeScript.BindingOrAssignmentPattern
type Element = TypeScript.BindingOrAssignmentElement

export function isPattern({ internals: { ts } }: Program, node: Node): node is Pattern {
  return ts.isBindingPattern(node) || ts.isAssignmentPattern(node)
}

/** Stores a value in a name, a property or a pattern. */
export function assignTo(program: Program, target: BindingName | Expression, value: Value): void {
  const { ts } = program.internals
  if (!isPattern(program, target)) {
    const place = program.emitAssignmentTarget(target)
    place.write(value)
    return place.free()
  }
  const typeOf = (): TypeScript.Type =>
    ts.isBindingPattern(target)
      ? program.checker.getTypeAtLocation(target)
      : program.checker.getTypeOfAssignmentPattern(target)
  const isArray = ts.isArrayBindingPattern(target) || ts.isArrayLiteralExpression(target)
  if (isArray) takeElements(program, target, value, typeOf())
  else takeProperties(program, target, value, typeOf)
}

/** Gives one part of a pattern its value, or its default. Where it goes is worked out before either. */
export function assignElement(program: Program, element: Element, read: () => Value): void {
  const { writer } = program
  const { ts } = program.internals
  const target = ts.getTargetOfBindingOrAssignmentElement(element)
  const place = isPattern(program, target) ? undefined : program.emitAssignmentTarget(target)
  const fallback = ts.getInitializerOfBindingOrAssignmentElement(element)
  let value = read()
  if (fallback) {
    const held = writer.cacheValue(value, true)
    writer.emitIfAndPop(writer.emitExpr(Op.IsUndefined, held.emit()), () =>
      held.store(program.emitExpr(fallback)),
    )
    value = held.finalEmit()
  }
  if (!place) return assignTo(program, target, value)
  place.write(value)
  place.free()
}

function takeElements(
  program: Program,
  pattern: Pattern,
  value: Value,
  type: TypeScript.Type,
): void {
  const { writer } = program
  const { ts, literal } = program.internals
  const elements = ts.getElementsOfBindingOrAssignmentPattern(pattern)
  const hasRest = elements.some(ts.getRestIndicatorOfBindingOrAssignmentElement)
  const sequence = sequenceOf(program, type, pattern)
  if (hasRest && sequence !== "array") value = callRuntime(program, "itemsOf", value)
  else if (sequence === "other")
    value = callRuntime(program, "listOf", value, literal(elements.length))

  const list = writer.cacheValue(value)
  elements.forEach((element, index) => {
    if (ts.isOmittedExpression(element)) return
    const part = (): Value =>
      ts.getRestIndicatorOfBindingOrAssignmentElement(element)
        ? call(program, getField(program, list.emit(), "slice"), literal(index))
        : writer.emitIndex(list.emit(), literal(index))
    assignElement(program, element, part)
  })
  list.free()
}

function takeProperties(
  program: Program,
  pattern: Pattern,
  value: Value,
  typeOf: () => TypeScript.Type,
): void {
  const { writer } = program
  const { ts } = program.internals
  const object = writer.cacheValue(value)
  const taken: CachedValue[] = []
  for (const element of ts.getElementsOfBindingOrAssignmentPattern(pattern)) {
    if (ts.getRestIndicatorOfBindingOrAssignmentElement(element)) {
      const all = program.cloneObj(withGettersRead(program, object.emit(), pattern))
      const rest = writer.cacheValue(all)
      for (const key of taken) writer.emitStmt(Op.Delete, rest.emit(), key.emit())
      assignElement(program, element, () => rest.finalEmit())
      continue
    }
    const name = ts.getPropertyNameOfBindingOrAssignmentElement(element)
    const fixed = keyOf(program, name)
    const key = writer.cacheValue(emitKey(program, name))
    taken.push(key)
    if (fixed && isAuthors(pattern)) program.markMethodUsed(`*${fixed}`)
    if (mayHaveAccessor(program, typeOf, fixed)) {
      const keyValue = fixed === undefined ? key.emit() : writer.emitString(fixed)
      const property = accessorProperty(program, writer.cacheValue(object.emit(), true), keyValue)
      assignElement(program, element, property.read)
      property.free()
    } else assignElement(program, element, () => writer.emitIndex(object.emit(), key.emit()))
  }
  for (const each of [object, ...taken]) each.free()
}
