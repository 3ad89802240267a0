import { relative, resolve, sep } from "node:path"
import type { Node, Program, SourceFile } from "typescript-4"

/** The folder of the functions that lowered code calls. */
export const RUNTIME = "src/runtime"

/**
 * Who wrote a file. The handheld's own code is written for the VM as it is, so a correction that costs
 * bytes where the code would have compiled anyway is made only in authors' files.
 */
export type Origin = "author" | "handheld" | "runtime" | "devicescript"

const origins = new WeakMap<SourceFile, Origin>()

/** Makes the questions below answerable for the files of a compilation. */
export function noteOrigins(tree: Program): void {
  const root = tree.getCurrentDirectory()
  for (const file of tree.getSourceFiles()) {
    const path = relative(root, resolve(root, file.fileName)).replaceAll(sep, "/")
    origins.set(file, originOfPath(path))
  }
}

export function originOfPath(path: string): Origin {
  if (path.includes("node_modules/@devicescript/")) return "devicescript"
  if (path.startsWith(`${RUNTIME}/`)) return "runtime"
  return path.startsWith("src/") ? "handheld" : "author"
}

export function originOf(node: Node): Origin {
  return origins.get(node.getSourceFile())!
}

export function isAuthors(node: Node): boolean {
  return originOf(node) === "author"
}

export function isLibrary(node: Node): boolean {
  return originOf(node) === "runtime" || originOf(node) === "devicescript"
}
