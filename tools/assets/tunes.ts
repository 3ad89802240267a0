import { readdirSync } from "node:fs"
import { join } from "node:path"
import { quote, UserError } from "../../lib/errors"
import { displayPath, listFiles, readText } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { plainName, stemOf } from "./names"
import { isComposerNotation, looksLikeComposer, parseComposer } from "./composer"
import { looksLikeRtttl, packTune, parseRtttl } from "./rtttl"
import { checkTableSize, TABLE_LIMITS } from "./table-size"

export const SHORTEN_TUNE = "Shorten it: a note takes 4 bytes."

export function readTune(file: string): Uint8Array {
  const text = readText(file)
  const parse = isComposerNotation(text) ? parseComposer : parseRtttl
  return packTune(parse(text, displayPath(file)))
}

export function checkTuneBytes(tune: Uint8Array, place: string): void {
  checkTableSize(`${place}: the tune`, tune.length, TABLE_LIMITS.any, SHORTEN_TUNE)
}

/** A .txt file may as well be a picture or a note, so it is judged by what it holds. */
export function isTuneFile(file: string): boolean {
  if (!/\.txt$/i.test(file)) return /\.(rtttl|rtx)$/i.test(file)
  const text = readText(file)
  return looksLikeRtttl(text) || looksLikeComposer(text)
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
    const tune = readTune(path)
    checkTuneBytes(tune, displayPath(path))
    tunes.set(name, tune)
  }
  return tunes
}
