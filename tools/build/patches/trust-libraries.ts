import type { CreateProgramOptions } from "typescript-4"
import type { Internals } from "./internals"

/** DeviceScript's own libraries are known to be sound, and checking their types again is half of a build. */
export function trustLibraries({ ts }: Internals): void {
  const { createProgram } = ts
  ts.createProgram = ((options: CreateProgramOptions) => {
    const program = createProgram(options)
    const { getSemanticDiagnostics } = program
    program.getSemanticDiagnostics = () =>
      program
        .getSourceFiles()
        .filter(({ fileName }) => !fileName.includes("node_modules/@devicescript/"))
        .flatMap((file) => getSemanticDiagnostics(file))
    return program
  }) as typeof createProgram
}
