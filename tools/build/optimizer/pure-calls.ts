// Finds the calls that change nothing and never wait, so that a read can move past them.
import type { Func, Node, Statement } from "./code"
import { changesMemory, isCall, isShared, written } from "./effects"
import { Builtin, BuiltinObject, Op } from "./ops"

/** Those of Math, and `ds.millis`, `Buffer.alloc`, `Image.alloc` and `Buffer.from`. */
const PURE_NATIVES: unknown[] = [Builtin.Millis, Builtin.Alloc, Builtin.From]

export function markPureCalls(funcs: Func[]): void {
  const replaced = new Set(funcs.flatMap(({ body }) => body.flatMap(replacedNative)))
  const isPureNative = (callee: Node): boolean => {
    const [object, name] = nativeOf(callee) ?? []
    const isPure = object === BuiltinObject.Math || PURE_NATIVES.includes(name)
    return isPure && !replaced.has(`${object}.${name}`)
  }

  const verdicts = new Map<Func, boolean>()
  const isPure = (func: Func): boolean => {
    if (verdicts.has(func)) return verdicts.get(func)!
    verdicts.set(func, false)
    for (const call of func.body.filter(isCall)) {
      const [callee] = call.operands
      call.isPure = callee.op === Op.Function ? isPure(callee.func!) : isPureNative(callee)
    }
    verdicts.set(func, !func.isAsync && !func.body.some(hasEffect))
    return verdicts.get(func)!
  }
  funcs.forEach(isPure)
}

function nativeOf({ op, number, operands: [object] }: Node): [number, number] | undefined {
  if (op === Op.MathField) return [BuiltinObject.Math, number]
  if (op === Op.DsField) return [BuiltinObject.DeviceScript, number]
  const isField = op === Op.BuiltinField && object.op === Op.BuiltinObject
  return isField ? [object.number, number] : undefined
}

function replacedNative({ op, operands: [object, name] }: Statement): string[] {
  const isNative = op === Op.StoreIndex && object.op === Op.BuiltinObject
  return isNative && name.op === Op.BuiltinString ? [`${object.number}.${name.number}`] : []
}

function hasEffect(statement: Statement): boolean {
  const target = written(statement)
  return changesMemory(statement) || statement.op === Op.Throw || (!!target && isShared(target))
}
