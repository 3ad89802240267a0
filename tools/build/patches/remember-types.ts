import type { CreateProgramOptions, TypeChecker } from "typescript-4"
import type { Internals } from "./internals"

/** The compiler asks the type checker the same questions over and over, and each name costs a new printer. */
export function rememberTypes({ ts }: Internals): void {
  const { createProgram } = ts
  ts.createProgram = ((options: CreateProgramOptions) => {
    const program = createProgram(options)
    const checker = program.getTypeChecker()
    const remembering: TypeChecker = {
      ...checker,
      getFullyQualifiedName: remembered(checker.getFullyQualifiedName),
      getSymbolAtLocation: remembered(checker.getSymbolAtLocation),
      getTypeAtLocation: remembered(checker.getTypeAtLocation),
    }
    program.getTypeChecker = () => remembering
    return program
  }) as typeof createProgram
}

function remembered<About, Answer>(ask: (about: About) => Answer): (about: About) => Answer {
  const answers = new Map<About, Answer>()
  return (about) => {
    if (!answers.has(about)) answers.set(about, ask(about))
    return answers.get(about) as Answer
  }
}
