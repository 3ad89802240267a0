import { readFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import envPaths from "env-paths"

/** Where Pocket Brick's own sources are: a checkout or an installed package. */
export const PACKAGE_ROOT = fileURLToPath(new URL("..", import.meta.url))

export const PACKAGE_VERSION = (
  JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")) as { version: string }
).version

/** The user's cache folder. Anything in it may be deleted at any time. */
export function cachePath(...parts: string[]): string {
  const folder = process.env.BRICK_CACHE || envPaths("pocket-brick", { suffix: "" }).cache
  return join(folder, ...parts)
}
