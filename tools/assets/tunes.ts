import { basename, join } from "node:path"
import { UserError } from "../../sim/errors"
import { displayPath, listFiles, readText } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { packTune, parseRtttl } from "./rtttl"

export function readTune(file: string): Uint8Array {
  return packTune(parseRtttl(readText(file), displayPath(file)))
}

/** The tunes under assets/tunes, named after their files. */
export function readTunes(): Map<string, Uint8Array> {
  const folder = join(PACKAGE_ROOT, "assets/tunes")
  const tunes = new Map<string, Uint8Array>()
  for (const file of [".rtttl", ".rtx", ".txt"].flatMap((ending) => listFiles(folder, ending))) {
    const path = join(folder, file)
    const name = basename(file)
      .replace(/\.\w+$/, "")
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
    if (tunes.has(name)) {
      throw new UserError(`${displayPath(path)}: another tune is called ${name}. Rename one.`)
    }
    tunes.set(name, readTune(path))
  }
  return tunes
}
