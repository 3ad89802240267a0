import { Game } from "../../core/contract"
import { addListing, catalogueKey, FIRST_MARK, Listing, LISTINGS_A_RECORD } from "../../core/keys"
import { eraseRecord, jsonBytes, readJson, writeRecord } from "./records"

// The firmware cannot list its keys, so the store holds a catalogue of the games that may have some.

/** Every game that may have records, built in or not. */
export const catalogue: Listing[] = []

let mark = FIRST_MARK
let isOutOfDate: boolean
let mayFill: boolean

/** `mayOutgrow` is whether the saves of the games that are built in can be more than the store holds. */
export async function loadCatalogue(games: Game[], mayOutgrow: boolean): Promise<void> {
  for (let part = 0; ; part += 1) {
    const saved = await readJson<[number, Listing[]]>(catalogueKey(part))
    if (!saved) break
    if (!part) mark = saved[0]
    for (const listing of saved[1]) addListing(catalogue, listing)
  }
  let builtIn = 0
  for (const game of games) {
    const first = game.options?.[0]
    const tables = first?.ownScores ? first.values.length : +!game.unscored
    for (const name of saveNamesOf(game)) {
      if (addListing(catalogue, [name, tables, +!!game.keeps])) isOutOfDate = true
      builtIn += 1
    }
  }
  mayFill = mayOutgrow || catalogue.length > builtIn
}

export function saveNamesOf(game: Game): string[] {
  return game.saveNames ?? [game.id]
}

/** Lists a game that has records and that the catalogue may not know. */
export function listFound(listing: Listing): void {
  const known = catalogue.length
  if (addListing(catalogue, listing)) isOutOfDate = true
  if (catalogue.length > known) mayFill = true
}

/** Call it before a game can write. It costs a write only after the games built in have changed. */
export async function updateCatalogue(): Promise<void> {
  if (isOutOfDate) await writeCatalogue()
}

/**
 * Deleting takes 32 bytes, so a store with less to spare could never be written again. An overwrite
 * always leaves that much, in the copy that it replaces. Where the store may fill, a new key is
 * therefore written as deleted first, and only once rewriting the catalogue has shown that there
 * is room for two deletions.
 */
export async function admitsKey(key: string): Promise<boolean> {
  return !mayFill || ((await writeCatalogue()) && !(await eraseRecord(key)))
}

async function writeCatalogue(): Promise<boolean> {
  // The firmware skips a write that changes nothing.
  const next = mark ^ 1
  for (let at = 0; at < catalogue.length; at += LISTINGS_A_RECORD) {
    const part = jsonBytes([at ? FIRST_MARK : next, catalogue.slice(at, at + LISTINGS_A_RECORD)])
    if (await writeRecord(catalogueKey(at / LISTINGS_A_RECORD), part)) return false
    mark = next
  }
  isOutOfDate = false
  return true
}
