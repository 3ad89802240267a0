import { createHash } from "node:crypto"
import { existsSync, realpathSync, statSync } from "node:fs"
import { dirname, format, parse } from "node:path"
import { quote } from "../../lib/errors"
import type { Saves } from "../../lib/saves/flash-store"
import { formatSaves, parseSaves } from "../../lib/saves/saves-file"
import type { SavesPlace } from "../../lib/saves/shared-saves"
import { makeFolder, readText, requireWritable, writeWhole } from "../files"
import { cachePath } from "../paths"
import { withLock } from "./lock"

/** A file that is missing or empty is a new handheld. Any other that holds no saves is refused. */
export function loadSaves(file: string): Saves {
  const text = existsSync(file) ? readText(file) : ""
  return text.trim() ? parseSaves(text, quote(file)) : new Map<string, Uint8Array>()
}

/** Where the terminal player keeps its saves. A newly named handheld starts from the unnamed one's. */
export function usualSavesFile(name?: string): string {
  const unnamed = cachePath("terminal-saves.json")
  if (name === undefined) return unnamed
  const file = cachePath(
    `terminal-saves-${createHash("sha256").update(name).digest("hex").slice(0, 8)}.json`,
  )
  if (!existsSync(file) && existsSync(unnamed)) writeWhole(file, readText(unnamed))
  return file
}

/** A file of saves, which other terminal players and runs may be using too. */
export class SavesFile implements SavesPlace {
  constructor(
    private readonly file: string,
    readonly report: (text: string) => void,
  ) {}

  /** Makes the file if it holds nothing yet, so that a bad path shows before play. */
  open(): Saves {
    const saves = loadSaves(this.file)
    if (!saves.size) this.update((stored) => stored)
    return saves
  }

  update(change: (stored: Saves) => Saves | undefined): void {
    const { file } = this
    const rewrite = (): void => {
      const saves = change(loadSaves(file))
      if (saves) writeWhole(file, formatSaves(saves))
    }
    requireWritable(file)
    const existing = statSync(file, { throwIfNoEntry: false })
    // Such as /dev/null, beside which no lock belongs.
    if (existing && !existing.isFile()) return rewrite()
    makeFolder(dirname(file))
    withLock(existing ? realpathSync(file) : file, rewrite)
  }

  setAside(saves: Saves, copy = this.unusedName()): string {
    writeWhole(copy, formatSaves(saves))
    return copy
  }

  private unusedName(): string {
    const { dir, name, ext } = parse(this.file)
    for (let number = 1; ; number++) {
      const copy = format({ dir, name: `${name}.copy-${number}`, ext })
      if (!existsSync(copy)) return copy
    }
  }
}
