// The keys of the flash store. docs/saves.md says what each record holds.

export const PREFERENCES_KEY = "prefs"
export const MAX_PLAYERS = 4
export const GUEST_SLOT = MAX_PLAYERS
export const NOTE_COUNT = 8
/** A key has one digit for the number of a table of top scores. */
export const MAX_SCORE_TABLES = 10

/** What the catalogue says of a game: enough to name every key that it can have. */
export type Listing = [id: string, scoreTables: number, keepsData: number]

/** A catalogue's record holds a mark and then this many listings, at most. */
export const LISTINGS_A_RECORD = 8
/** The mark is at least this, so that the record is long enough to try the store's room with. */
export const FIRST_MARK = 1_000_000_000

export function playerKey(slot: number): string {
  return "player" + slot
}

export function progressKey(slot: number, id: string): string {
  return slot + id
}

export function keptKey(slot: number, id: string): string {
  return "k" + slot + id
}

export function scoresKey(table: number, id: string): string {
  return "s" + table + id
}

export function noteKey(place: number): string {
  return "note" + place
}

export function catalogueKey(part: number): string {
  return "index" + part
}

export function keysOfPlayer(listing: Listing, slot: number): string[] {
  const keys = [progressKey(slot, listing[0])]
  if (listing[2]) keys.push(keptKey(slot, listing[0]))
  return keys
}

export function keysOfScores(listing: Listing): string[] {
  const keys: string[] = []
  while (keys.length < listing[1]) keys.push(scoresKey(keys.length, listing[0]))
  return keys
}

/** Adds a game to a catalogue, or widens its listing. Returns whether that changed anything. */
export function addListing(catalogue: Listing[], added: Listing): boolean {
  for (const known of catalogue) {
    if (known[0] !== added[0]) continue
    const widens = added[1] > known[1] || added[2] > known[2]
    known[1] = Math.max(known[1], added[1])
    known[2] |= added[2]
    return widens
  }
  catalogue.push(added)
  return true
}
