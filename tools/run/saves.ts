import { existsSync } from "node:fs"
import { quote } from "../../sim/errors"
import type { Saves } from "../../sim/saves/flash-store"
import type { Handheld } from "../../sim/host/handheld"
import { formatSaves, parseSaves } from "../../sim/saves/saves-file"
import { readText, writeWhole } from "../files"

/** A file that is missing or empty is a new handheld. Any other that holds no saves is refused. */
export function loadSaves(file: string): Saves {
  const text = existsSync(file) ? readText(file) : ""
  return text.trim() ? parseSaves(text, quote(file)) : new Map<string, Uint8Array>()
}

/** Writes the file now, so that a bad path shows before play, and again after each save. */
export function keepSaves(handheld: Handheld, file: string): void {
  const write = (saves: Saves): void => writeWhole(file, formatSaves(saves))
  write(handheld.saves)
  handheld.on("saved", write)
}
