// One build reports every mistake, once, in words that say what to do. The compiler would stop at the
// first that it did not foresee, with its own stack trace.
import type { Node } from "typescript-4"
import type { Internals, OpWriter, Program } from "../patches/internals"
import { reworded } from "./advice"
import { override, perProgram } from "./emitter"
import { isLibrary } from "./origins"

const FROM_EMITTER = 9999
/** The compiler numbers a function's variables from 100, in one byte. */
const MAX_VARIABLES = 148

const reportedOf = perProgram(() => ({
  linesWithTypeErrors: new Set<string>(),
  all: new Set<string>(),
}))

export function reportEverything(internals: Internals): void {
  const { ts, OpWriter, literal } = internals

  override(internals, "printDiag", (program, usual, diagnostic) => {
    const { file, start = 0, code, category } = diagnostic
    const isSource = file?.kind === ts.SyntaxKind.SourceFile
    if (isSource && category !== ts.DiagnosticCategory.Error && isLibrary(file)) return
    const messageText = reworded(ts.flattenDiagnosticMessageText(diagnostic.messageText, "\n"))
    const line = `${file?.fileName}:${isSource && file.getLineAndCharacterOfPosition(start).line}`
    const { linesWithTypeErrors, all } = reportedOf(program)
    // What the type checker found, the emitter stumbles over again.
    if (all.has(line + messageText) || (code === FROM_EMITTER && linesWithTypeErrors.has(line)))
      return
    if (code !== FROM_EMITTER) linesWithTypeErrors.add(line)
    all.add(line + messageText)
    usual({ ...diagnostic, messageText })
  })

  override(internals, "handleException", (program, _, node, error) => {
    const { sourceNode, message } = error as Error & { sourceNode?: Node }
    if (sourceNode) program.reportError(sourceNode, message)
    // After a mistake, the emitter's assertions need not hold.
    else if (!program.hasErrors) program.reportError(node ?? program.lastNode, whyStuck(program))
  })
  override(internals, "emitExpr", (program, usual, node) => {
    try {
      return usual()
    } catch (error) {
      program.handleException(node, error)
      return literal(undefined)
    }
  })
  override(internals, "emitStmt", (program, usual, node) => {
    try {
      usual()
    } catch (error) {
      program.handleException(node, error)
    }
  })

  // A function with a mistake must still be finished, or the functions inside it would not be looked at.
  const { patchLabels } = OpWriter.prototype
  OpWriter.prototype.patchLabels = function (this: OpWriter, ...counts) {
    if (this.prog.hasErrors) this.labels = []
    return patchLabels.apply(this, counts)
  }
  // Its own prints the function's assembly first.
  OpWriter.prototype.oops = (message) => {
    throw new Error(message)
  }
}

function whyStuck({ proc }: Program): string {
  return proc?.locals.length >= MAX_VARIABLES
    ? `A function can have ${MAX_VARIABLES} variables. Split this one, or keep some in an array.`
    : "The compiler cannot translate this. Write it in smaller steps, or in a function of its own."
}
