import {
  addListing,
  catalogueKey,
  FIRST_MARK,
  GUEST_SLOT,
  keysOfPlayer,
  keysOfScores,
  type Listing,
  LISTINGS_A_RECORD,
  MAX_SCORE_TABLES,
  playerKey,
  PREFERENCES_KEY,
} from "../../src/core/keys"
import { NOTE_COUNT, noteKey } from "../../src/core/notes"
import { toText } from "../bytes"
import { DELETED_ROOM, type Saves, SAVES_ROOM, storedSize } from "./flash-store"
import { jsonRecord, openRecord } from "./records"

// The desktop's side of src/core/keys.ts and of the catalogue.

export interface KeyMeaning {
  kind: "prefs" | "player" | "scores" | "game" | "kept" | "note" | "index"
  /** A player's slot, a table's number, or the number of a note or of a part of the catalogue. */
  slot?: number
  game?: string
}

const KINDS: [KeyMeaning["kind"], RegExp][] = [
  ["prefs", /^prefs$/],
  ["player", /^player([0-4])$/],
  ["note", /^note([0-7])$/],
  ["index", /^index(\d+)$/],
  ["game", /^([0-4])(.+)$/],
  ["kept", /^k([0-4])(.+)$/],
  // From when a game could have more than ten tables. No id is longer than 11 characters.
  ["scores", /^s(\d\d)(.{11})$/],
  ["scores", /^s(\d)(.+)$/],
]

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index)

export function describeKey(key: string): KeyMeaning | undefined {
  for (const [kind, pattern] of KINDS) {
    const [found, slot, game] = pattern.exec(key) ?? []
    if (found) return { kind, slot: slot === undefined ? undefined : Number(slot), game }
  }
  return undefined
}

export function isCatalogueKey(key: string): boolean {
  return describeKey(key)?.kind === "index"
}

/** The games that have records among these saves. */
export function listingsOf(saves: Saves): Listing[] {
  const listings: Listing[] = []
  // Only the catalogue tells table 10 of "catch" from table 1 of "0catch".
  const oversized = catalogueOf(saves).filter(([, tables]) => tables > MAX_SCORE_TABLES)
  for (const key of saves.keys()) {
    const owner = oversized.find((listing) => keysOfScores(listing).includes(key))
    const { kind, slot = 0, game } = describeKey(key) ?? {}
    if (owner) addListing(listings, [owner[0], owner[1], 0])
    else if (game)
      addListing(listings, [game, kind === "scores" ? slot + 1 : 0, +(kind === "kept")])
  }
  return listings
}

/** The listings in one record of a catalogue, or undefined if it is missing or damaged. */
export function listingsIn(key: string, record?: Uint8Array): Listing[] | undefined {
  const payload = record?.length ? openRecord(key, record) : undefined
  try {
    const [, listings] = JSON.parse(toText(payload ?? new Uint8Array())) as [number, Listing[]]
    const isSound = ([id, tables, keeps]: Listing): boolean =>
      typeof id === "string" && tables >= 0 && tables < 100 && Number.isInteger(keeps)
    return listings.every(isSound) ? listings : undefined
  } catch {
    return undefined
  }
}

function catalogueOf(saves: Saves): Listing[] {
  const listings: Listing[] = []
  for (let part = 0; ; part++) {
    const listed = listingsIn(catalogueKey(part), saves.get(catalogueKey(part)))
    if (!listed) return listings
    for (const listing of listed) addListing(listings, listing)
  }
}

/** The same saves with a catalogue that lists every game among them, if there is room for one. */
export function withCatalogue(saves: Saves): Saves {
  const listings = catalogueOf(saves)
  if (!listingsOf(saves).filter((listing) => addListing(listings, listing)).length) return saves

  const listed = new Map(saves)
  for (const part of upTo(Math.ceil(listings.length / LISTINGS_A_RECORD))) {
    const some = listings.slice(part * LISTINGS_A_RECORD, (part + 1) * LISTINGS_A_RECORD)
    listed.set(catalogueKey(part), jsonRecord(catalogueKey(part), [FIRST_MARK, some]))
  }
  const used = [...listed.values()].reduce((sum, record) => sum + storedSize(record.length), 0)
  return used + DELETED_ROOM <= SAVES_ROOM ? listed : saves
}

/**
 * Every key that a board may have. Its catalogue names its games; `gameIds` are tried too, for a
 * board whose program keeps no catalogue.
 */
export async function listKeys(
  read: (key: string) => Promise<Uint8Array | undefined>,
  gameIds: string[],
): Promise<string[]> {
  const slots = upTo(GUEST_SLOT + 1)
  const keys = [PREFERENCES_KEY, ...slots.map(playerKey), ...upTo(NOTE_COUNT).map(noteKey)]
  const listings: Listing[] = []
  for (let part = 0; ; part++) {
    const key = catalogueKey(part)
    const record = await read(key)
    if (!record?.length) break
    keys.push(key)
    for (const listing of listingsIn(key, record) ?? []) addListing(listings, listing)
  }
  const unlisted = gameIds.filter((id) => !listings.some(([listed]) => listed === id))
  for (const id of unlisted) addListing(listings, [id, MAX_SCORE_TABLES, 1])
  for (const listing of listings) {
    keys.push(...slots.flatMap((slot) => keysOfPlayer(listing, slot)), ...keysOfScores(listing))
  }
  return keys
}
