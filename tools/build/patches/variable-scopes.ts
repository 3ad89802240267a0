import type { Internals, Variable } from "./internals"

/** A debugger must tell apart variables of one name, so each records the block that it belongs to. */
export function recordVariableScopes({ ts, Variable }: Internals): void {
  const { debugInfo } = Variable.prototype
  Variable.prototype.debugInfo = function (this: Variable) {
    const symbol = debugInfo.call(this)
    if (!this.definition) return symbol
    const block = ts.getEnclosingBlockScopeContainer(this.definition)
    const path = block.getSourceFile().fileName.replace(/^\//, "")
    const list = ts.findAncestor(
      this.definition,
      (node) => node === block || ts.isVariableDeclarationList(node),
    )
    const setAt = list === block ? undefined : list?.end
    const isLoop = ts.isIterationStatement(block, false)
    return { ...symbol, scope: { path, start: block.pos, end: block.end, setAt, isLoop } }
  }
}
