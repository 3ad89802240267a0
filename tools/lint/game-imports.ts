import { dirname, resolve } from "node:path"
import ts from "typescript"
import { isInside } from "../files"

const MODULE = "pocket-brick"
const PURE_PART = "/src/pocket-brick/pure.ts"

/** Why a file of a game's folder may not import something, if it may not. */
export function foreignImport(file: string, source: string, folder: string): string | undefined {
  if (source === MODULE) return undefined
  const target = resolve(dirname(file), source)
  if (source.startsWith(".") && (target === folder || isInside(target, folder))) return undefined
  return `A game imports only "${MODULE}" and files of its own folder, not ${JSON.stringify(source)}.`
}

/** Why an import would keep pure rules from running in Node, if it would. */
export function impureImport(statement: ts.Node, program: ts.Program): string | undefined {
  const name = deviceNameBehind(statement, program, new Set())
  return (
    name &&
    `Rules run in Node too, and this brings in ${name}, which only the handheld has. ` +
      "Draw and play sounds from the game's other files."
  )
}

/** A name that an import takes from the module, at once or through other files, and Node lacks. */
function deviceNameBehind(
  statement: ts.Node,
  program: ts.Program,
  seen: Set<ts.SourceFile>,
): string | undefined {
  if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) return undefined
  const { moduleSpecifier } = statement
  if (!moduleSpecifier || !ts.isStringLiteral(moduleSpecifier)) return undefined
  const checker = program.getTypeChecker()
  const module = checker.getSymbolAtLocation(moduleSpecifier)
  const values = importedValues(statement, checker)
  // An import of types alone is erased.
  if (!module || values?.length === 0) return undefined

  if (moduleSpecifier.text === MODULE) {
    const pureFile = program.getSourceFiles().find(({ fileName }) => fileName.endsWith(PURE_PART))
    const pure = pureFile && checker.getSymbolAtLocation(pureFile)
    const pureNames = pure ? checker.getExportsOfModule(pure).map(({ name }) => name) : []
    return values?.find((name) => !pureNames.includes(name))
  }
  const file = module.valueDeclaration
  if (!file || !ts.isSourceFile(file) || seen.has(file)) return undefined
  seen.add(file)
  return file.statements.map((inner) => deviceNameBehind(inner, program, seen)).find(Boolean)
}

/** The names in braces that are more than types; undefined if the import has no braces. */
function importedValues(
  statement: ts.ImportDeclaration | ts.ExportDeclaration,
  checker: ts.TypeChecker,
): string[] | undefined {
  const braces = ts.isImportDeclaration(statement)
    ? statement.importClause?.namedBindings
    : statement.exportClause
  if (!braces || !("elements" in braces)) return undefined
  return [...braces.elements]
    .filter(({ name }) => {
      const alias = checker.getSymbolAtLocation(name)
      return alias && checker.getAliasedSymbol(alias).flags & ts.SymbolFlags.Value
    })
    .map(({ name, propertyName = name }) => propertyName.text)
}
