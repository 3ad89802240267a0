import { existsSync, statSync } from "node:fs"
import { join } from "node:path"
import { quote, UserError } from "../../lib/errors"
import type { Chip } from "../boards/modules"
import { CHIPS } from "./chips"

/** What `--firmware` names: a file, or a folder that has each chip's file under its stock name. */
export function firmwareFile(path: string, chip: Chip): string {
  if (!existsSync(path) || !statSync(path).isDirectory()) return path
  const file = join(path, CHIPS[chip].file)
  if (!existsSync(file)) throw new UserError(`${quote(path)} has no ${CHIPS[chip].file}.`)
  return file
}
