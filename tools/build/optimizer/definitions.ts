// The methods that the program's second function puts on classes and on the VM's own objects.
import type { Func, Node, Statement } from "./code"
import { Builtin, Op } from "./ops"

export interface Definition {
  statement: Statement
  /** The constructor, unless the method is added to one of the VM's objects. */
  owner?: Func
  name: Node
  method: Func
}

/** For `C.prototype`, the constructor `C`. */
function classOf({ op, number, operands: [object] }: Node): Func | undefined {
  return op === Op.BuiltinField && number === Builtin.Prototype ? object.func : undefined
}

export function definitionsOf([, { body }]: Func[]): Definition[] {
  return body.flatMap((statement) => {
    if (statement.op !== Op.StoreIndex) return []
    const [object, name, { op, func }] = statement.operands
    const owner = classOf(object)
    const isMethod = op === Op.Function && (owner || object.op === Op.BuiltinObject)
    return isMethod ? { statement, owner, name, method: func! } : []
  })
}
