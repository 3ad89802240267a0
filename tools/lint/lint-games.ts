import { join, relative, resolve, sep } from "node:path"
import { Linter } from "eslint"
import ts from "typescript"
import { parser } from "typescript-eslint"
import { libraryFiles } from "../build/compiler"
import { withLibraryTypes } from "../build/library-types"
import type { Sources } from "../build/source-text"
import { programSources } from "../build/sources"
import { displayPath } from "../files"
import { type GameSource, isReleasedStyle } from "../games/source"
import { ASSETS_MODULE, diskPath } from "../games/staging"
import type { Project } from "../project"
import { deviceRules } from "./plugin"

/** Where the sources seem to be. Nothing is read from there. */
const ROOT = resolve("/staged")

const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ES2022,
  moduleResolution: ts.ModuleResolutionKind.Node10,
  noLib: true,
  types: [],
}

/** What the project's lint rules say of some games' code, as `file:line:column: message`. */
export function lintGames(project: Project, games: GameSource[]): string[] {
  const sources = new Map([...withLibraryTypes(libraryFiles()), ...programSources(project)])
  const paths = [...sources.keys()].filter((path) =>
    games.some(
      ({ staged }) => path.startsWith(`${staged}/`) && path !== `${staged}/${ASSETS_MODULE}`,
    ),
  )
  const held = games.filter((game) => !isReleasedStyle(game))
  const config = {
    ...deviceRules({ src: join(ROOT, "src"), games: held.map(({ staged }) => join(ROOT, staged)) }),
    files: ["**/*.ts"],
    languageOptions: {
      parser,
      parserOptions: { programs: [typedProgram(sources, paths)], tsconfigRootDir: ROOT },
    },
    linterOptions: { reportUnusedDisableDirectives: false },
  } as Linter.Config
  const linter = new Linter({ cwd: ROOT })
  return paths.flatMap((path) =>
    linter
      .verify(sources.get(path) ?? "", config, join(ROOT, path))
      // A comment may name a rule of the author's own lint, which is unknown here.
      .filter(({ ruleId, fatal }) => fatal || ruleId?.startsWith("brick/"))
      .map(
        ({ line, column, message }) =>
          `${displayPath(diskPath(project, path))}:${line}:${column}: ${message}`,
      ),
  )
}

function typedProgram(sources: Sources, paths: string[]): ts.Program {
  const read = (file: string): string | undefined =>
    sources.get(relative(ROOT, file).replaceAll(sep, "/"))
  const globals = [...sources.keys()].filter((path) => /\/core\/src\/.*\.d\.ts$/.test(path))
  const roots = [...globals, ...paths].map((path) => join(ROOT, path))
  return ts.createProgram(roots, OPTIONS, {
    getSourceFile(file, language) {
      const text = read(file)
      return text === undefined ? undefined : ts.createSourceFile(file, text, language, true)
    },
    readFile: read,
    fileExists: (file) => read(file) !== undefined,
    writeFile: () => {},
    getDefaultLibFileName: () => "",
    getCurrentDirectory: () => ROOT,
    getCanonicalFileName: (file) => file,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
  })
}
