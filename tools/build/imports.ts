import { posix } from "node:path"
import type { Sources } from "./source-text"

/** The file that games import as "pocket-brick". */
export const PUBLIC_MODULE = "src/pocket-brick/index.ts"

/** A module and the sources that it leads to. Any relative path in quotes counts as an import. */
export function reachedFrom(entry: string, sources: Sources): Sources {
  const reached: Sources = new Map()
  const visit = (path: string): void => {
    const text = sources.get(path)
    if (text === undefined || reached.has(path)) return
    reached.set(path, text)
    if (text.includes("pocket-brick")) visit(PUBLIC_MODULE)
    for (const [, name] of text.matchAll(/["'](\.\.?(?:\/[^"'\n]*)?)["']/g)) {
      const module = posix.join(posix.dirname(path), name).replace(/\.[jt]s$|\/$/, "")
      visit(`${module}.ts`)
      visit(`${module}/index.ts`)
    }
  }
  visit(entry)
  return reached
}
