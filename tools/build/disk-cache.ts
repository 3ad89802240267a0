import { readdirSync, readFileSync, statSync, utimesSync } from "node:fs"
import { dirname, join } from "node:path"
import { ifWritable, remove, writeWhole } from "../files"
import { cachePath } from "../paths"

const FILES_A_FOLDER = 200

/** What the cache holds under a key, as JSON; or else what `make` gives, which is kept if it can be. */
export function kept<T>(
  folder: string,
  key: string,
  make: () => T,
  isCurrent: (found: T) => boolean = () => true,
): T {
  const file = cachePath(folder, `${key}.json`)
  const found = read(file) as T | undefined
  if (found && isCurrent(found)) return found
  const made = make()
  ifWritable(() => {
    writeWhole(file, JSON.stringify(made))
    dropOldest(dirname(file))
  })
  return made
}

function read(file: string): unknown {
  try {
    const found: unknown = JSON.parse(readFileSync(file, "utf8"))
    ifWritable(() => utimesSync(file, new Date(), new Date()))
    return found
  } catch {
    return undefined
  }
}

function dropOldest(folder: string): void {
  const files = readdirSync(folder).map((name) => {
    const path = join(folder, name)
    return { path, lastUsed: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }
  })
  files.sort((a, b) => b.lastUsed - a.lastUsed)
  for (const { path } of files.slice(FILES_A_FOLDER)) remove(path)
}
