// Lowered code calls functions in src/runtime. Like any function, each is in the image only if it is used.
import type { CreateProgramOptions } from "typescript-4"
import type { Internals, Program, Value } from "../patches/internals"

export const RUNTIME = "src/runtime"

export function isRuntime(path: string): boolean {
  return path.includes(`${RUNTIME}/`)
}

/** Whether a file is the runtime's or DeviceScript's, and so is written for the VM as it is. */
export function isLibrary(path: string): boolean {
  return isRuntime(path) || path.includes("node_modules/@devicescript/")
}

/** The entry point must stay the last file. */
export function addRuntime({ ts }: Internals): void {
  const { createProgram } = ts
  ts.createProgram = ((options: CreateProgramOptions) => {
    const rootNames = [...options.rootNames]
    rootNames.splice(-1, 0, `${RUNTIME}/index.ts`)
    return createProgram({ ...options, rootNames })
  }) as typeof createProgram
}

/** A top-level function or class of the runtime. */
export function runtimeFunction(program: Program, name: string): Value {
  const found = program.functions.find(
    (each) => each.getName() === name && isRuntime(each.definition.getSourceFile().fileName),
  )
  if (!found) throw new Error(`${RUNTIME} has no ${name}`)
  return found.emit(program.writer)
}

export function callRuntime(program: Program, name: string, ...args: Value[]): Value {
  program.writer.emitCall(runtimeFunction(program, name), ...args)
  return program.retVal()
}
