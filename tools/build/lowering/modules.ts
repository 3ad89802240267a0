// Which modules run and in what order, default exports, and namespaces of every kind.
import type * as TypeScript from "typescript-4"
import type { Node, SourceFile } from "typescript-4"
import { type Internals, type Program, type Value, VariableKind } from "../patches/internals"
import { bare, newObject, override, refuse, setField } from "./emitter"
import { isAuthors, isLibrary } from "./origins"

export function lowerModules(internals: Internals): void {
  const { ts, Variable } = internals
  const isAmbient = (node: TypeScript.Declaration): boolean =>
    !!(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Ambient)
  const statementsOf = (node: TypeScript.ModuleDeclaration): readonly TypeScript.Statement[] => {
    if (!node.body || isAmbient(node)) return []
    return ts.isModuleBlock(node.body) ? node.body.statements : [node.body as never]
  }
  /** `export default name` only gives what is named another name. */
  const exportsValue = (node: Node): node is TypeScript.ExportAssignment =>
    ts.isExportAssignment(node) && !(symbolOf(node).flags & ts.SymbolFlags.Alias)

  override(internals, "emitProgram", (program, usual, tree) => {
    const files = inRunningOrder(program, tree.getSourceFiles())
    usual({ ...tree, getSourceFiles: () => files })
  })

  // What a namespace holds is compiled as if it stood at the top of the file.
  override(internals, "isTopLevel", (_, usual, node) => {
    const statement = ts.isVariableDeclaration(node) ? node.parent.parent : node
    return usual() || (!!statement.parent && ts.isModuleBlock(statement.parent))
  })

  override(internals, "assignCellsToStmt", (program, usual, node) => {
    if (ts.isModuleDeclaration(node)) statementsOf(node).forEach(program.assignCellsToStmt, program)
    else if (!exportsValue(node)) usual()
    else if (!program.getCellAtLocation(node))
      program.assignCell(node, new Variable(node, VariableKind.Global, program.globals, "default"))
  })

  override(internals, "emitStmt", (program, usual, node) => {
    if (ts.isModuleDeclaration(node)) statementsOf(node).forEach(program.emitStmt, program)
    else if (exportsValue(node)) {
      program.withLocation(node, () =>
        program.emitStore(program.getVarAtLocation(node), program.emitExpr(node.expression)),
      )
    } else if (!ts.isExportAssignment(node) && !ts.isImportEqualsDeclaration(node)) usual()
  })

  // A default export and a class expression need have no name.
  override(internals, "assignCell", (program, usual, node, cell) => {
    if ((node as TypeScript.NamedDeclaration).name) return usual()
    program.symSetCell(symbolOf(node), cell)
    return cell
  })

  override(internals, "getSymAtLocation", ({ checker }, usual, node) => {
    const isShorthand =
      node.parent && ts.isShorthandPropertyAssignment(node.parent) && node.parent.name === node
    if (!isShorthand) return usual(node, false) ?? symbolOf(node)
    const symbol = checker.getShorthandAssignmentValueSymbol(node.parent)
    return symbol && checker.getExportSymbolOfSymbol(ts.skipAlias(symbol, checker))
  })

  override(internals, "emitPropertyAccessExpression", (program, usual, node) =>
    isExportOfNamespace(program, node) ? program.emitIdentifier(node.name) : usual(),
  )
  override(internals, "emitIdentifier", (program, usual, name) => {
    const namespace = namespaceOf(program, name)
    return namespace && !program.symCell(namespace) && !(namespace.flags & ts.SymbolFlags.Enum)
      ? namespaceObject(program, namespace, name)
      : usual()
  })
}

/** A module runs after those that it imports. One that is imported only for its types does not run. */
function inRunningOrder(program: Program, all: readonly SourceFile[]): SourceFile[] {
  const { tree, internals } = program
  const [started, ordered] = [new Set<SourceFile>(), new Set<SourceFile>()]
  const visit = (path: string | undefined): void => {
    const file = path && tree.getSourceFile(path)
    if (!file || started.has(file)) return
    started.add(file)
    for (const specifier of (file as SourceFile & { imports: TypeScript.StringLiteral[] })
      .imports) {
      if (isLibrary(file) || !isOnlyForTypes(program, specifier.parent))
        visit(internals.ts.getResolvedModule(file, specifier.text)?.resolvedFileName)
    }
    ordered.add(file)
  }
  tree.getRootFileNames().forEach(visit)
  return [...all.filter((file) => isLibrary(file) && !ordered.has(file)), ...ordered]
}

function isOnlyForTypes({ checker, internals: { ts } }: Program, node: Node): boolean {
  if (ts.isExportDeclaration(node)) return node.isTypeOnly
  if (!ts.isImportDeclaration(node)) return true
  const clause = node.importClause
  if (!clause || !(isAuthors(node) || /\btype\b/.test(clause.getText()))) return false
  return !checker.getEmitResolver(node.getSourceFile()).isReferencedAliasDeclaration(clause, true)
}

/** The module or `namespace` that an expression names, unless it is built into the VM. */
function namespaceOf(program: Program, node: Node): TypeScript.Symbol | undefined {
  const { ts } = program.internals
  const symbol = program.getSymAtLocation(node)
  if (!symbol || !(symbol.flags & ts.SymbolFlags.ValueModule)) return undefined
  return symbol.valueDeclaration?.getSourceFile().isDeclarationFile ? undefined : symbol
}

/** `rules.score`, after `import * as rules`, is the variable or function itself. */
export function isExportOfNamespace(
  program: Program,
  node: Node,
): node is TypeScript.PropertyAccessExpression & { name: TypeScript.Identifier } {
  const { ts } = program.internals
  if (!ts.isPropertyAccessExpression(node)) return false
  const object = bare(program, node.expression)
  if (!ts.isEntityNameExpression(object) || !namespaceOf(program, object)) return false
  // A class may have a namespace of the same name, and static members too.
  return !((program.getSymAtLocation(node)?.flags ?? 0) & ts.SymbolFlags.ClassMember)
}

/** A namespace that is used as a whole becomes an object where that happens. */
function namespaceObject(program: Program, namespace: TypeScript.Symbol, use: Node): Value {
  const { checker, writer } = program
  const { ts } = program.internals
  const members = checker.getPropertiesOfType(checker.getTypeOfSymbolAtLocation(namespace, use))
  const object = writer.cacheValue(newObject(program))
  for (const member of members) {
    const declaration = ts.skipAlias(member, checker).valueDeclaration!
    const name = ts.getNameOfDeclaration(declaration)
    const canChange = ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Let
    if (!name || !ts.isIdentifier(name) || canChange) {
      refuse(
        use,
        `${use.getText()} cannot be used as a whole. Write ${use.getText()}.${member.name}.`,
      )
    }
    setField(program, object.emit(), member.name, program.emitExpr(name))
  }
  return object.finalEmit()
}

/** The symbol that a node declares. The checker gives it only for a node's name. */
function symbolOf(node: Node): TypeScript.Symbol {
  return (node as Node & { symbol: TypeScript.Symbol }).symbol
}
