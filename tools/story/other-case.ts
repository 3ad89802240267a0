import { existsSync, readdirSync, statSync } from "node:fs"
import { basename, dirname, join } from "node:path"

/** The file that exists and whose path differs from this one only in case, as Windows and macOS allow. */
export function inOtherCase(path: string): string | undefined {
  if (existsSync(path)) return path
  const folder = dirname(path) === path ? undefined : inOtherCase(dirname(path))
  if (!folder || !statSync(folder).isDirectory()) return undefined
  const folded = (name: string): string => name.normalize().toLowerCase()
  const name = readdirSync(folder).find((other) => folded(other) === folded(basename(path)))
  return name && join(folder, name)
}
