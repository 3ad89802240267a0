// The compiler checks types with TypeScript 4.9 and without strictNullChecks, and most code is written for a
// newer one, with them. Each refuses some code that the other takes, so an error counts only if both find it.
import type * as Current from "typescript"
import type * as TypeScript from "typescript-4"
import type { CreateProgramOptions, Diagnostic, SourceFile } from "typescript-4"
import type { Internals } from "../patches/internals"
import { isAuthors } from "./origins"

/** Matters of style, which the compiler would make errors. */
const RELAXED = {
  noFallthroughCasesInSwitch: false,
  noImplicitOverride: false,
  noImplicitReturns: false,
  noPropertyAccessFromIndexSignature: false,
}

/** These say that something implicitly has the type `any`, as without strictNullChecks even `null` has. */
const OF_IMPLICIT_ANY = new Set([
  7005, 7006, 7008, 7010, 7011, 7015, 7018, 7019, 7022, 7023, 7024, 7025, 7031, 7032, 7034, 7053,
])
/** It names no file, and only syntax that the emitter refuses by itself leads to it. */
const NO_GLOBAL_TYPE = 2318

export function acceptCurrentTypeScript(internals: Internals): void {
  const { ts } = internals
  const { createProgram } = ts
  ts.createProgram = ((given: CreateProgramOptions) => {
    const host = given.host!
    const parse = host.getSourceFile.bind(host)
    host.getSourceFile = (...args) => withoutNewSyntax(internals, parse(...args)!)
    const settings = { ...given, options: { ...given.options, ...RELAXED } }
    const program = createProgram(settings)
    const { getSemanticDiagnostics } = program
    program.getSemanticDiagnostics = () => {
      const isDoubted = ({ file }: Diagnostic): boolean => !!file && isAuthors(file)
      const found = getSemanticDiagnostics().filter(
        (each) =>
          each.code !== NO_GLOBAL_TYPE && !(OF_IMPLICIT_ANY.has(each.code) && isDoubted(each)),
      )
      if (!found.some(isDoubted)) return found
      const isConfirmed = secondOpinion(internals.currentTypeScript(), settings)
      return found.filter((each) => !isDoubted(each) || isConfirmed(each))
    }
    return program
  }) as typeof createProgram
}

/** Whether the current TypeScript finds an error on the same line. It is loaded only when one is found. */
function secondOpinion(
  current: typeof Current,
  { rootNames, options, host }: CreateProgramOptions,
): (error: Diagnostic) => boolean {
  const program = current.createProgram(
    rootNames,
    { ...(options as object), strictNullChecks: true, allowImportingTsExtensions: true },
    Object.assign(Object.create(host!), {
      getSourceFile: (path: string, language: Current.CreateSourceFileOptions) =>
        current.createSourceFile(path, host!.readFile(path) ?? "", language),
    }),
  )
  return ({ file, start = 0 }) => {
    const lineOf = (position = 0): number => file!.getLineAndCharacterOfPosition(position).line
    const same = program.getSourceFile(file!.fileName)
    const errors = same && program.getSemanticDiagnostics(same)
    return (
      !errors ||
      errors.some((each) => !OF_IMPLICIT_ANY.has(each.code) && lineOf(each.start) === lineOf(start))
    )
  }
}

/** Gives TypeScript 4.9 a file that it can read, with everything else in its place. */
function withoutNewSyntax({ ts, currentTypeScript }: Internals, parsed: SourceFile): SourceFile {
  let file = parsed
  const errorsOf = (each: SourceFile): Diagnostic[] =>
    (each as SourceFile & { parseDiagnostics: Diagnostic[] }).parseDiagnostics
  if (errorsOf(file).length) {
    const current = currentTypeScript()
    const refusals: Diagnostic[] = []
    let { text } = file
    const overwrite = (at: number, word: string): void => {
      text = text.slice(0, at) + word + text.slice(at + word.length)
    }
    const visit = (node: Current.Node): void => {
      const start = (): number => node.getStart()
      if (
        node.kind === current.SyntaxKind.ConstKeyword &&
        current.isTypeParameterDeclaration(node.parent)
      )
        overwrite(start(), "     ")
      if (current.isVariableDeclarationList(node) && node.getText().startsWith("using")) {
        overwrite(start(), "const")
        const messageText = "There is no `using`. Write try and finally."
        refusals.push({ file, start: start(), length: 5, category: 1, code: 0, messageText })
      }
      node.forEachChild(visit)
    }
    visit(current.createSourceFile(file.fileName, text, current.ScriptTarget.Latest, true))
    file = ts.createSourceFile(file.fileName, text, file.languageVersion, true)
    errorsOf(file).push(...refusals.map((each) => ({ ...each, file })))
  }
  // It finds rules.ts by the name "./rules.js", but not by its own.
  for (const statement of file.statements) {
    const { moduleSpecifier: path } = statement as { moduleSpecifier?: TypeScript.StringLiteral }
    if (path) path.text = path.text.replace(/^(\..*)\.ts$/, "$1.js")
  }
  return file
}
