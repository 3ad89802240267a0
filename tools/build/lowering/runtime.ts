// Lowered code calls functions in src/runtime. Like any function, each is in the image only if it is used.
import type { CreateProgramOptions } from "typescript-4"
import type { Internals, Program, Value } from "../patches/internals"
import { call, perProgram } from "./emitter"
import { noteOrigins, originOf, RUNTIME } from "./origins"

/** The entry point must stay the last file. */
export function addRuntime({ ts }: Internals): void {
  const { createProgram } = ts
  ts.createProgram = ((options: CreateProgramOptions) => {
    const rootNames = [...options.rootNames]
    rootNames.splice(-1, 0, `${RUNTIME}/index.ts`)
    const tree = createProgram({ ...options, rootNames })
    noteOrigins(tree)
    return tree
  }) as typeof createProgram
}

const functionsOf = perProgram(({ functions }) => {
  const ours = functions.filter(({ definition }) => originOf(definition) === "runtime")
  return new Map(ours.map((each) => [each.getName(), each]))
})

/** A top-level function or class of the runtime. */
export function runtimeFunction(program: Program, name: string): Value {
  const found = functionsOf(program).get(name)
  if (!found) throw new Error(`${RUNTIME} has no ${name}`)
  return found.emit(program.writer)
}

export function callRuntime(program: Program, name: string, ...args: Value[]): Value {
  return call(program, runtimeFunction(program, name), ...args)
}
