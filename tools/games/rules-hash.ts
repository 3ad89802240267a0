import { createHash } from "node:crypto"
import { reachedFrom } from "../build/imports"
import type { Sources } from "../build/source-text"
import type { GameSource } from "./source"
import { ASSETS_MODULE } from "./staging"
import { tokensOf } from "./tokens"

/**
 * What two handhelds compare before a match: a hash of a game's rules files, of what they import
 * from its folder, and of the tables that they name. Undefined for a game that has no `rivals`.
 */
export function rulesHash({ staged, entry }: GameSource, sources: Sources): number | undefined {
  const assets = `${staged}/${ASSETS_MODULE}`
  const folder = new Map([...sources].filter(([path]) => path.startsWith(`${staged}/`)))
  folder.delete(assets)
  const code = reachedFrom(`${staged}/${entry}.ts`, folder)
  if (![...code.values()].some((text) => /\brivals\b/.test(text))) return undefined

  const named = [...code.keys()].filter((path) => path.endsWith("rules.ts"))
  const rules = named.length ? new Map(named.flatMap((path) => [...reachedFrom(path, code)])) : code
  const texts = [...rules.values()].map(withoutLayout)
  const words = new Set(texts.join(" ").match(/\w+/g))
  const tables = (sources.get(assets) ?? "")
    .split("\n")
    .filter((line) => words.has(/^export \w+ (\w+)/.exec(line)?.[1] ?? ""))
  const whole = JSON.stringify([...texts, ...tables].sort())
  return createHash("sha256").update(whole).digest().readInt32LE()
}

/** Leaves out what a formatter changes: spaces, line ends, semicolons, last commas and the kind of quotes. */
function withoutLayout(source: string): string {
  const tokens = tokensOf(source.replace(/\r\n?/g, "\n")).map(([token]) => token)
  return tokens
    .filter((token, at) => token !== ";" && !(token === "," && /^[)\]}]$/.test(tokens[at + 1])))
    .map((token) => token.replace(/^'(.*)'$/, '"$1"'))
    .join(" ")
}
