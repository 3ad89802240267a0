// Object literals with methods, getters and setters.
import type * as TypeScript from "typescript-4"
import { Op } from "../optimizer/ops"
import type { Internals, Program, Value } from "../patches/internals"
import { hasLiteralAccessors, mayHaveAccessor } from "./accessor-types"
import { callObject, newObject, override, setField } from "./emitter"
import { emitKey, fixedKey, memberKey } from "./keys"
import { isAuthors, originOf } from "./origins"
import { missingHalves } from "./properties"
import { callRuntime } from "./runtime"
import { surveyOf } from "./survey"

const READS_ALL = /^(Object\.(assign|values|entries)|JSON\.stringify)$/

export function lowerObjects(internals: Internals): void {
  const { ts, literal } = internals

  override(internals, "emitObjectExpression", (program, usual, { properties }) => {
    if (!properties.some(ts.isFunctionLike)) return usual()
    const { writer } = program
    const object = writer.cacheValue(newObject(program))
    const accessors = properties.filter(ts.isAccessor)
    if (accessors.length) {
      const prototype = withAccessors(program, accessors)
      program.ignore(callObject(program, "setPrototypeOf", object.emit(), prototype))
    }
    for (const each of properties) {
      if (ts.isSpreadAssignment(each)) {
        program.ignore(
          callObject(program, "assign", object.emit(), program.emitExpr(each.expression)),
        )
      } else if (ts.isAccessor(each)) {
        // This holds its place among the keys. `withGettersRead` gives it a value when one is needed.
        setField(program, object.emit(), fixedKey(program, each.name), literal(undefined))
      } else {
        const key = emitKey(program, each.name)
        const value = ts.isMethodDeclaration(each)
          ? program.emitFunctionExpr(each)
          : program.emitExpr(ts.isPropertyAssignment(each) ? each.initializer : each.name)
        writer.emitStmt(Op.StoreIndex, object.emit(), key, value)
      }
    }
    return object.finalEmit()
  })

  override(internals, "emitCallLike", (program, usual, { callexpr, arguments: args }) => {
    const [target] = args
    const mayHaveSetters =
      isObjectAssign(program, callexpr) &&
      !ts.isObjectLiteralExpression(target) &&
      !args.some(ts.isSpreadElement) &&
      mayHaveAccessor(program, () => program.checker.getTypeAtLocation(target))
    if (!mayHaveSetters) return usual()
    return args
      .map((each) => program.emitExpr(each))
      .reduce((result, source) => callRuntime(program, "assignThroughSetters", result, source))
  })

  // The VM's own functions take an object's values as they lie.
  override(internals, "emitExpr", (program, usual, node) => {
    if (!surveyOf(program).accessors.length || !hasLiteralAccessors(program)) return usual()
    const { parent } = node
    if (originOf(node) === "runtime") return usual()
    if (ts.isSpreadAssignment(parent)) return withGettersRead(program, usual(), node)
    const callee =
      ts.isCallExpression(parent) && parent.expression !== node && parent.expression.getText()
    if (!callee || !READS_ALL.test(callee)) return usual()
    if (callee.startsWith("JSON")) return callRuntime(program, "readAllGetters", usual())
    const isTarget =
      callee.endsWith("assign") && (parent as TypeScript.CallExpression).arguments[0] === node
    return isTarget ? usual() : withGettersRead(program, usual(), node)
  })
}

export function isObjectAssign(program: Program, callee: TypeScript.Expression): boolean {
  return isAuthors(callee) && !!program.nodeName(callee)?.endsWith("ObjectConstructor.assign")
}

function withAccessors(program: Program, accessors: TypeScript.AccessorDeclaration[]): Value {
  const prototype = program.writer.cacheValue(newObject(program))
  for (const each of accessors)
    setField(program, prototype.emit(), memberKey(program, each), program.emitFunctionExpr(each))
  for (const { key, emit } of missingHalves(program, accessors))
    setField(program, prototype.emit(), key, emit())
  return prototype.finalEmit()
}

/** An object whose keys hold what its own getters give now. */
export function withGettersRead(program: Program, object: Value, source: TypeScript.Node): Value {
  const isNeeded =
    hasLiteralAccessors(program) &&
    mayHaveAccessor(program, () => program.checker.getTypeAtLocation(source))
  return isNeeded ? callRuntime(program, "readGetters", object) : object
}
