import { createHash } from "node:crypto"
import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs"
import { dirname, join } from "node:path"
import { writeWhole } from "../files"
import { cachePath } from "../paths"
import { COMPILER_VERSION } from "./devs-bundle"
import type { Symbols } from "./devs-types"
import type { Sources } from "./source-text"

export interface Output {
  bytes: Uint8Array
  symbols: Symbols
}

const CACHED_PROGRAMS = 200

export function cacheKey(sources: Sources, entry: string, compiler = COMPILER_VERSION): string {
  return createHash("sha256")
    .update(JSON.stringify([compiler, entry, [...sources].sort()]))
    .digest("hex")
}

/** The output that is kept under a key, or else what `build` gives, which is then kept. */
export function cached(key: string, build: () => Output): Output {
  const file = cachePath("programs", `${key}.json`)
  const kept = read(file)
  if (kept) return kept
  const output = build()
  writeWhole(file, JSON.stringify([Buffer.from(output.bytes).toString("base64"), output.symbols]))
  dropOldest(dirname(file))
  return output
}

function read(file: string): Output | undefined {
  try {
    const [bytes, symbols] = JSON.parse(readFileSync(file, "utf8")) as [string, Symbols]
    utimesSync(file, new Date(), new Date())
    return { bytes: Buffer.from(bytes, "base64"), symbols }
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
  for (const { path } of files.slice(CACHED_PROGRAMS)) rmSync(path, { force: true })
}
