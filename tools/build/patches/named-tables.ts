import type { Expression, Node } from "typescript-4"
import type { Cell, Internals, Program } from "./internals"

/** A `hex` table with a name would be a global: 8 bytes of heap, and code to fill it in. */
export function nameTablesWithoutGlobals({ ts, Program }: Internals): void {
  const tableOf = (declaration: Node): Expression | undefined => {
    if (!ts.isVariableDeclaration(declaration)) return undefined
    const { initializer } = declaration
    const isConst = ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const
    const isTable =
      initializer &&
      ts.isTaggedTemplateExpression(initializer) &&
      initializer.tag.getText() === "hex"
    return isConst && isTable ? initializer : undefined
  }

  const { assignCell } = Program.prototype
  Program.prototype.assignCell = function (this: Program, declaration: Node, cell: Cell) {
    const table = this.globals.at(-1) === cell && tableOf(declaration)
    if (!table) return assignCell.call(this, declaration, cell)
    this.globals.pop()
    return assignCell.call(this, declaration, { emit: () => this.emitExpr(table) })
  }
}
