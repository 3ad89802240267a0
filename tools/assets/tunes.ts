import { readdirSync } from "node:fs"
import { join } from "node:path"
import { quote, UserError } from "../../lib/errors"
import { displayPath, listFiles, readText } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { plainName, stemOf } from "./names"
import { looksLikeRtttl, packTune, parseRtttl } from "./rtttl"

export const SHORTEN_TUNE = "Shorten it: a note takes 4 bytes."

export function readTune(file: string): Uint8Array {
  return packTune(parseRtttl(readText(file), displayPath(file)))
}

/** A .txt file may as well be a picture or a note, so it is judged by what it holds. */
export function isTuneFile(file: string): boolean {
  return /\.(rtttl|rtx)$/i.test(file) || (/\.txt$/i.test(file) && looksLikeRtttl(readText(file)))
}

/** The tune of that name directly in a folder, whatever its case, accents, spaces and ending. */
export function findTune(folder: string, name: string): Uint8Array | undefined {
  const wanted = plainName(name.replace(/\.(rtttl|rtx|txt)$/i, ""))
  const alike = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith("."))
    .map((entry) => join(folder, entry.name))
    .filter((file) => plainName(stemOf(file)) === wanted && isTuneFile(file))
  // Of several, the one that is spelt just as it was asked for is meant.
  const exact = alike.filter((file) => stemOf(file).normalize() === name && /\.rtttl$/.test(file))
  const [file, other] = exact.length ? exact : alike.sort()
  if (other) {
    throw new UserError(
      `${displayPath(file)} and ${displayPath(other)} are both the tune ${quote(name)}. Rename one.`,
    )
  }
  return file ? readTune(file) : undefined
}

/** The tunes under assets/tunes, named after their files. */
export function readTunes(folder = join(PACKAGE_ROOT, "assets/tunes")): Map<string, Uint8Array> {
  const tunes = new Map<string, Uint8Array>()
  for (const file of [".rtttl", ".rtx", ".txt"].flatMap((ending) => listFiles(folder, ending))) {
    const path = join(folder, file)
    const name = stemOf(file)
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
    if (tunes.has(name)) {
      throw new UserError(`${displayPath(path)}: another tune is called ${name}. Rename one.`)
    }
    tunes.set(name, readTune(path))
  }
  return tunes
}
