import { NOTE_BYTES, TUNE_AT } from "../../src/core/notes"
import { printable, quote, UserError } from "../errors"
import {
  DELETED_PLAYER,
  isNewer,
  jsonIn,
  payloadIn,
  PLAYER,
  PLAYER_SLOTS,
  playerIn,
  PREFS,
  SCORES,
} from "./contents"
import type { Saves } from "./flash-store"
import { describeKey, listingsIn } from "./keys"
import { parseSaves } from "./saves-file"

// A handheld takes a damaged record for a missing one. Saves that are to replace others would then
// lose it for good, so they are held to more.

/** A game's record starts with a salt, a version, a table and a score. */
const GAME_HEADER_NUMBERS = 4
const LIST = new Intl.ListFormat("en-GB")

/** Reads a saves file that is to replace other saves. `name` is the file's, in quotes. */
export function parseReplacement(text: string, name: string): Saves {
  const saves = parseSaves(text, name)
  const damaged = [...saves.keys()].filter((key) => !isSound(saves, key))
  if (damaged.length) {
    const others = damaged.length > 1 ? ` and ${count(damaged.length - 1, "other")}` : ""
    throw new UserError(
      `${name} is damaged: its record ${quote(damaged[0])}${others} cannot be read. ` +
        "Nothing was changed. Choose another file.",
    )
  }
  if (!partsOf(saves).length) {
    throw new UserError(`${name} holds no saves. Nothing was changed. Choose another file.`)
  }
  return saves
}

/** Whether a record passes its checksum, and holds what its key says. */
export function isSound(saves: Saves, key: string): boolean {
  if (isNewer(saves, key)) return true
  const payload = payloadIn(saves, key)
  if (!payload) return false
  switch (describeKey(key)?.kind) {
    case "prefs":
      return !!jsonIn(saves, key, PREFS)
    case "player":
      return !!(jsonIn(saves, key, PLAYER) ?? jsonIn(saves, key, DELETED_PLAYER))
    case "scores":
      return !!jsonIn(saves, key, SCORES)
    case "game":
      return numbersIn(payload) >= GAME_HEADER_NUMBERS
    case "kept":
      return numbersIn(payload) >= 0
    case "note":
      return !payload.length || (payload.length >= TUNE_AT && payload.length <= NOTE_BYTES)
    case "index":
      return !!listingsIn(key, saves.get(key))
    case undefined:
      return false
  }
}

/** How many packed numbers there are, or -1 if the last is cut short. */
function numbersIn(payload: Uint8Array): number {
  const endsNumber = (byte: number): boolean => byte < 128
  return endsNumber(payload.at(-1) ?? 0) ? payload.filter(endsNumber).length : -1
}

/** Such as "2 players (ADA and BEN), 3 saved games and the settings", or "nothing". */
export function describeSaves(saves: Saves): string {
  return LIST.format(partsOf(saves)) || "nothing"
}

/** Two lines that say what would come and what would go, for the user to agree to. */
export function describeReplacement(current: Saves, incoming: Saves, name: string): string {
  return `${name} holds ${describeSaves(incoming)}.\nIt replaces ${describeSaves(current)}.`
}

function partsOf(saves: Saves): string[] {
  const keys = [...saves.keys()]
  const countOf = (...kinds: string[]): number =>
    keys.filter(
      (key) => kinds.includes(describeKey(key)?.kind ?? "") && payloadIn(saves, key)?.length,
    ).length
  const names = PLAYER_SLOTS.flatMap((slot) => playerIn(saves, slot)?.[0] ?? [])
  const newer = keys.filter((key) => isNewer(saves, key)).length
  return [
    names.length && `${count(names.length, "player")} (${printable(LIST.format(names))})`,
    count(countOf("game", "kept"), "saved game"),
    count(countOf("scores"), "score table"),
    count(countOf("note"), "note"),
    countOf("prefs") && "the settings",
    newer && `${count(newer, "record")} from a newer Pocket Brick`,
  ].filter((part): part is string => !!part)
}

function count(number: number, thing: string): string {
  return number ? `${number} ${thing}${number > 1 ? "s" : ""}` : ""
}
