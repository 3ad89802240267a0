// bind, call and apply. The VM binds a method as it is read, and cannot bind it again.
import type { CallExpression, Expression } from "typescript-4"
import { Op } from "../../optimizer/ops"
import type { Value } from "../../patches/internals"
import { refuse } from "../emitter"
import type { Context } from "./context"

export function functionCall(context: Context, call: CallExpression): Value | undefined {
  const { ts, program } = context
  const callee = call.expression
  if (!ts.isPropertyAccessExpression(callee)) return undefined
  const way = callee.name.text
  if (!["bind", "call", "apply"].includes(way) || !context.isAdded(callee)) return undefined
  const [self, ...args] = call.arguments
  if (!self) return undefined
  if (/^Object(\.prototype)?\.hasOwnProperty\.call$/.test(context.globalName(callee) ?? "")) {
    return context.callRuntime("objectHasOwn", context.emit(self), context.emit(args[0]))
  }
  const func = bound(context, context.unwrapped(callee.expression), self)
  if (way === "bind" && args.length === 0) return func
  if (way === "bind")
    return context.callRuntime("withFirstArguments", func, program.emitArray(args))
  if (way === "call") return program.emitGenericCall(args, func)
  // A rest parameter would take the list itself, and so it is copied.
  const list = context.call(context.member(context.emit(args[0]), "slice"))
  program.writer.emitStmt(Op.CallWithArray, func, list)
  return program.retVal()
}

function bound(context: Context, func: Expression, self: Expression): Value {
  const { ts } = context
  if (/^(null|undefined)$/.test(self.getText())) return context.emit(func)
  if (!ts.isPropertyAccessExpression(func) && !ts.isElementAccessExpression(func)) {
    return context.op(Op.Bind, context.emit(func), context.emit(self))
  }
  const isItsOwner =
    /^[\w$#.]+$/.test(self.getText()) && func.expression.getText() === self.getText()
  if (isItsOwner) return context.emit(func)
  const instead =
    context.globalName(func) === "Object.prototype.toString"
      ? "Ask typeof, Array.isArray or instanceof."
      : "Call it on its own: object.method()."
  return refuse(func, `A method cannot be given another object here. ${instead}`)
}
