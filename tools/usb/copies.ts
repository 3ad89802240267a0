import { existsSync } from "node:fs"
import { join } from "node:path"
import envPaths from "env-paths"
import { printable, quote } from "../../lib/errors"
import { datedName } from "../../lib/file-names"
import type { Saves } from "../../lib/saves/flash-store"
import { formatSaves } from "../../lib/saves/saves-file"
import { writeWhole } from "../files"

/** Not the cache, which anyone may empty. */
function copiesFolder(): string {
  return process.env.BRICK_BACKUPS || join(envPaths("pocket-brick", { suffix: "" }).data, "backups")
}

/** Puts saves in a new file, says so, and returns its name for messages. */
export function keepCopy(saves: Saves, whose = "The board's"): string {
  const date = new Date()
  const nameAt = (): string => join(copiesFolder(), datedName("saves", "json", date))
  while (existsSync(nameAt())) date.setSeconds(date.getSeconds() + 1)
  const file = nameAt()
  writeWhole(file, formatSaves(saves))
  console.log(`${whose} saves are copied to ${printable(file)}.`)
  return quote(file)
}
