// Which names a program may look up in ways that its bytecode does not show.
import type { Node, Type } from "typescript-4"
import { GETTER, SETTER } from "../lowering/keys"
import { isLibrary } from "../lowering/origins"
import type { Internals, Program } from "../patches/internals"

export type UnseenNames = Set<string> | "any"

export function unseenNames(program: Program, ts: Internals["ts"]): UnseenNames {
  if (mayComputeMethodNames(program, ts)) return "any"
  // "*name" is read from something that is no class, and "#ds.Role.name" may come from a service's spec.
  const looseNames = Object.keys(program.usedMethods).flatMap(
    (key) => /^(?:\*|#ds\..*\.)([^.]*)$/.exec(key)?.[1] ?? [],
  )
  // The runtime puts an accessor's name together where the key is computed.
  const { asciiLiterals } = program
  const accessors = [GETTER, SETTER]
    .filter((prefix) => asciiLiterals.includes(prefix))
    .flatMap((prefix) => asciiLiterals.filter((name) => name.startsWith(prefix)))
  return new Set([...looseNames, ...accessors])
}

/** Whether there is an `a[b]` that may be a function, where `b` may be any string. */
function mayComputeMethodNames({ tree, checker }: Program, ts: Internals["ts"]): boolean {
  const { NumberLike, StringLiteral, Any, Unknown, Instantiable } = ts.TypeFlags
  const typesOf = (node: Node): Type[] => {
    const type = checker.getTypeAtLocation(node)
    return type.isUnion() ? type.types : [type]
  }
  const isSpelledOut = ({ flags }: Type): boolean => !!(flags & (NumberLike | StringLiteral))
  const mayBeFunction = (type: Type): boolean =>
    !!(type.flags & (Any | Unknown | Instantiable)) ||
    type.getCallSignatures().length > 0 ||
    type.symbol?.name === "Function"
  const isSuspect = (node: Node): boolean =>
    (ts.isElementAccessExpression(node) &&
      !typesOf(node.argumentExpression).every(isSpelledOut) &&
      typesOf(node).some(mayBeFunction)) ||
    !!ts.forEachChild(node, isSuspect)
  return tree
    .getSourceFiles()
    .some((file) => !file.isDeclarationFile && !isLibrary(file) && isSuspect(file))
}
