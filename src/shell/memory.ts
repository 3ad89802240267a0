import { Game } from "../core/contract"
import { GUEST_SLOT, keysOfPlayer, keysOfScores, NOTE_COUNT, noteKey } from "../core/keys"
import { SCREEN_WIDTH } from "../core/machine"
import { drawFrame } from "../ui/frame"
import { BACK, choose } from "../ui/menu"
import { confirm, showText } from "../ui/pager"
import { screen, show } from "../ui/screen"
import { players } from "./players/players"
import { catalogue, saveNamesOf } from "./storage/catalogue"
import { notePreviews } from "./storage/note-list"
import { eraseRecord, roomTaken } from "./storage/records"

/** Records that the player sees, and deletes, as one thing. */
interface Holding {
  name: string
  keys: string[]
  /** The room that each key takes, and their sum. */
  sizes: number[]
  bytes: number
}

/** Shows what takes the store's room, game by game, and deletes what the player asks it to. */
export async function visitMemory(games: Game[]): Promise<void> {
  const holdings = await measureGames(games)
  let row = 0
  while (true) {
    row = await chooseHolding("Bytes used", holdings, row)
    if (row === BACK) return
    await visitHolding(holdings[row])
  }
}

async function measureGames(games: Game[]): Promise<Holding[]> {
  drawFrame("Counting...", "", "")
  await show()
  const holdings: Holding[] = []
  const notes: string[] = []
  while (notes.length < NOTE_COUNT) notes.push(noteKey(notes.length))
  await addHolding(holdings, "Notes", notes)
  for (let at = 0; at < catalogue.length; at += 1) {
    screen.fillRect(0, 22, Math.idiv(SCREEN_WIDTH * (at + 1), catalogue.length), 6, 1)
    await show()
    const listing = catalogue[at]
    const keys = keysOfScores(listing)
    for (let slot = 0; slot <= GUEST_SLOT; slot += 1) keys.pushRange(keysOfPlayer(listing, slot))
    let name = listing[0]
    for (const game of games) if (saveNamesOf(game).includes(listing[0])) name = game.title
    await addHolding(holdings, name, keys)
  }
  return holdings
}

/** Adds those of the keys that take room, if any do. */
async function addHolding(holdings: Holding[], name: string, keys: string[]): Promise<void> {
  const added: Holding = { name, keys: [], sizes: [], bytes: 0 }
  for (const key of keys) {
    const bytes = await roomTaken(key)
    if (!bytes) continue
    added.keys.push(key)
    added.sizes.push(bytes)
    added.bytes += bytes
  }
  if (added.bytes) insertBySize(holdings, added)
}

/** The largest stays first. */
function insertBySize(holdings: Holding[], added: Holding): void {
  let at = 0
  while (holdings[at]?.bytes >= added.bytes) at += 1
  holdings.insert(at, 1)
  holdings[at] = added
}

async function visitHolding(whole: Holding): Promise<void> {
  const parts = [{ ...whole, name: "All of it" }]
  for (let at = 0; at < whole.keys.length; at += 1) {
    const key = whole.keys[at]
    const bytes = whole.sizes[at]
    if (bytes) insertBySize(parts, { name: describe(key), keys: [key], sizes: [bytes], bytes })
  }
  const row = await chooseHolding(whole.name, parts, 0)
  if (row === BACK) return
  const { name, keys } = parts[row]
  if (!(await confirm("Delete", `${whole.name}: ${name}. Delete for good?`))) return
  for (const key of keys) {
    if (await eraseRecord(key)) {
      await showText("Not deleted", "The memory is too full even for that. See the manual.")
      return
    }
    const at = whole.keys.indexOf(key)
    whole.bytes -= whole.sizes[at]
    whole.sizes[at] = 0
    if (key[0] === "n") notePreviews[+key[4]] = undefined
  }
}

/** A key's first character says what it holds. */
function describe(key: string): string {
  if (key[0] === "s") return "Top scores"
  if (key[0] === "n") return "Note " + (+key[4] + 1)
  const isKept = key[0] === "k"
  return (players[+key[+isKept]]?.name ?? "Nobody") + (isKept ? " data" : "")
}

async function chooseHolding(title: string, holdings: Holding[], row: number): Promise<number> {
  const rows = holdings.map((holding: Holding): string => holding.bytes + " " + holding.name)
  if (holdings[0]?.bytes || rows.length > 1) return await choose(title, rows, row)
  await showText("Memory", "Nothing here takes room.")
  return BACK
}
