import { createHash } from "node:crypto"
import { COMPILER_VERSION } from "./devs-bundle"
import type { Symbols } from "./devs-types"
import { kept } from "./disk-cache"
import type { Sources } from "./source-text"

export interface Output {
  bytes: Uint8Array
  symbols: Symbols
  warnings: string[]
}

export function cacheKey(sources: Sources, entry: string, compiler = COMPILER_VERSION): string {
  return createHash("sha256")
    .update(JSON.stringify([compiler, entry, [...sources].sort()]))
    .digest("hex")
}

/** The output that is kept under a key, or else what `build` gives, which is then kept. */
export function cached(key: string, build: () => Output): Output {
  const stored = kept("programs", key, () => {
    const output = build()
    return { ...output, bytes: Buffer.from(output.bytes).toString("base64") }
  })
  return { ...stored, bytes: Buffer.from(stored.bytes, "base64") }
}
