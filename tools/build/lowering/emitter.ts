// What every lowering needs of the compiler's emitter.
import type { Node } from "typescript-4"
import type { Internals, Program } from "../patches/internals"

type Methods = {
  [
    Name in keyof Program as Program[Name] extends (...args: never[]) => unknown ? Name : never
  ]: Extract<Program[Name], (...args: never[]) => unknown>
}

/** Replaces a method of the emitter. `usual()` does what it did before, with the same arguments. */
export function override<Name extends keyof Methods>(
  { Program }: Internals,
  name: Name,
  replacement: (
    program: Program,
    usual: () => ReturnType<Methods[Name]>,
    ...args: Parameters<Methods[Name]>
  ) => ReturnType<Methods[Name]>,
): void {
  const before = Program.prototype[name] as (...args: unknown[]) => ReturnType<Methods[Name]>
  Object.assign(Program.prototype, {
    [name](this: Program, ...args: Parameters<Methods[Name]>) {
      return replacement(this, () => before.apply(this, args), ...args)
    },
  })
}

/** Fails the build, and says what to write instead. The emitter goes on with the next statement. */
export function refuse(node: Node, advice: string): never {
  throw Object.assign(new Error(advice), { sourceNode: node })
}

const WARNING = 0

/** Every command that builds shows this, with the node's file and line. */
export function warn(program: Program, node: Node, advice: string): void {
  program.reportError(node, advice, WARNING)
}
