// One build reports every mistake, once, in words that say what to do. The compiler would stop at the
// first that it did not foresee, with its own stack trace.
import type { Diagnostic, Node } from "typescript-4"
import type { Internals, OpWriter, Program } from "../patches/internals"
import { reworded, withoutArgument } from "./advice"
import { override, perProgram } from "./emitter"
import { contextOf } from "./library/context"
import { isLibrary } from "./origins"

const FROM_EMITTER = 9999
const [WRONG_ARGUMENT_COUNT, WRONG_ARGUMENT_TYPE, NO_OVERLOAD] = [2554, 2345, 2769]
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
    const messageText =
      (isSource && ofLibraryCall(program, diagnostic)) ||
      reworded(ts.flattenDiagnosticMessageText(diagnostic.messageText, "\n"))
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

/** The type checker would blame the author for an argument that is right in JavaScript. */
function ofLibraryCall(program: Program, { file, start, code }: Diagnostic): string | undefined {
  const { ts } = program.internals
  if (![WRONG_ARGUMENT_COUNT, WRONG_ARGUMENT_TYPE, NO_OVERLOAD].includes(code)) return undefined
  const argument = ts.findAncestor(
    ts.getTokenAtPosition(file!, start!),
    ({ parent }) => !!parent && ts.isCallOrNewExpression(parent),
  )
  const call = argument?.parent
  if (!call || !ts.isCallOrNewExpression(call)) return undefined
  const position = (call.arguments?.findIndex((each) => each === argument) ?? -1) + 1
  const declaration = program.getSymAtLocation(call.expression)?.valueDeclaration
  if (!position || !declaration || !isLibrary(declaration)) return undefined
  const callee =
    contextOf(program).globalName(call.expression) ??
    call.expression.getLastToken()?.getText() ??
    ""
  const isLacked = code === WRONG_ARGUMENT_COUNT || (callee === "JSON.stringify" && position === 2)
  return isLacked ? withoutArgument(callee, position) : undefined
}

function whyStuck({ proc }: Program): string {
  return proc?.locals.length >= MAX_VARIABLES
    ? `A function can have ${MAX_VARIABLES} variables. Split this one, or keep some in an array.`
    : "The compiler cannot translate this. Write it in smaller steps, or in a function of its own."
}
