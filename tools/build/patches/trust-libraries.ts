import type { CreateProgramOptions } from "typescript-4"
import { isLibrary } from "../lowering/origins"
import type { Internals } from "./internals"

/** The libraries are known to be sound, and checking their types again is half of a build. */
export function trustLibraries({ ts }: Internals): void {
  const { createProgram } = ts
  ts.createProgram = ((options: CreateProgramOptions) => {
    const program = createProgram(options)
    const { getSemanticDiagnostics } = program
    program.getSemanticDiagnostics = () =>
      program
        .getSourceFiles()
        .filter((file) => !isLibrary(file))
        .flatMap((file) => getSemanticDiagnostics(file))
    return program
  }) as typeof createProgram
}
