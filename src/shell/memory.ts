import { Game } from "../core/contract"
import {
  catalogueKey,
  GUEST_SLOT,
  keysOfPlayer,
  keysOfScores,
  LISTINGS_A_RECORD,
  NOTE_COUNT,
  noteKey,
  playerKey,
  PREFERENCES_KEY,
} from "../core/keys"
import { SCREEN_WIDTH } from "../core/machine"
import { BEYOND_ASCII, TEXT_FONT } from "../generated/fonts"
import { showBusy } from "../ui/frame"
import { BACK, choose } from "../ui/menu"
import { confirmLoss, showText } from "../ui/pager"
import { screen, show } from "../ui/screen"
import { cutToFit } from "../ui/text"
import { players } from "./players/players"
import { catalogue, saveNamesOf } from "./storage/catalogue"
import { notePreviews } from "./storage/note-list"
import { DELETED_ROOM, eraseRecord, measureRecord, store } from "./storage/records"

/** The records of one game, or the notes. */
interface RecordGroup {
  name: string
  /** The name as its row has it. */
  row: string
  /** The largest first, the room that each takes, and their sum. */
  keys: string[]
  sizes: number[]
  bytes: number
}

/** The pixels of a row that three digits and a gap leave, and the widest letters that they hold. */
const NAME_WIDTH = 60
const ALWAYS_FITS = 10

let freeBytes: number

/** Shows what takes the store's room, game by game, and deletes what the player asks it to. */
export async function visitMemory(games: Game[]): Promise<void> {
  const groups = await measureStore(games)
  let row = 0
  while (true) {
    const names = groups.map((group: RecordGroup): string => group.row)
    const sizes = groups.map((group: RecordGroup): number => group.bytes)
    row = await chooseBySize(`${freeBytes} B free`, names, sizes, row)
    if (row === BACK) return
    await visitGroup(groups[row])
  }
}

/** Returns a group for the notes and for each game, and counts `freeBytes`. */
async function measureStore(games: Game[]): Promise<RecordGroup[]> {
  await showBusy("Counting...")
  freeBytes = store.room
  // The shell's own records take room too, but are not offered for deletion.
  let keys = [PREFERENCES_KEY]
  for (let slot = 0; slot <= GUEST_SLOT; slot += 1) keys.push(playerKey(slot))
  for (let part = 0; part * LISTINGS_A_RECORD < catalogue.length; part += 1) {
    keys.push(catalogueKey(part))
  }
  await addGroup([], "", keys)

  const groups: RecordGroup[] = []
  keys = []
  while (keys.length < NOTE_COUNT) keys.push(noteKey(keys.length))
  await addGroup(groups, "Notes", keys)
  for (let at = 0; at < catalogue.length; at += 1) {
    screen.fillRect(0, 22, Math.idiv(SCREEN_WIDTH * (at + 1), catalogue.length), 6, 1)
    await show()
    const listing = catalogue[at]
    keys = keysOfScores(listing)
    for (let slot = 0; slot <= GUEST_SLOT; slot += 1) keys.pushRange(keysOfPlayer(listing, slot))
    let name = listing[0]
    for (const game of games) if (saveNamesOf(game).includes(listing[0])) name = game.title
    await addGroup(groups, name, keys)
  }
  return groups
}

/** Takes the keys' room from `freeBytes`, and adds a group of those that hold something. */
async function addGroup(groups: RecordGroup[], name: string, keys: string[]): Promise<void> {
  const added: RecordGroup = { name, row: fitted(name), keys: [], sizes: [], bytes: 0 }
  for (const key of keys) {
    const { bytes, hasPayload } = await measureRecord(key)
    freeBytes -= bytes
    if (!hasPayload) continue
    let at = 0
    while (added.sizes[at] >= bytes) at += 1
    insert(added.keys, at, key)
    insert(added.sizes, at, bytes)
    added.bytes += bytes
  }
  let at = 0
  while (groups[at]?.bytes >= added.bytes) at += 1
  if (added.bytes) insert(groups, at, added)
}

function insert<T>(list: T[], at: number, item: T): void {
  list.insert(at, 1)
  list[at] = item
}

async function visitGroup(whole: RecordGroup): Promise<void> {
  const names = ["All of it"]
  for (const key of whole.keys) names.push(fitted(describe(key)))
  const row = await chooseBySize(whole.name, names, [whole.bytes, ...whole.sizes], 0)
  if (row === BACK) return
  const keys = row ? [whole.keys[row - 1]] : whole.keys.slice()
  if (!(await confirmLoss("Delete", `${whole.name}: delete ${whoseSaves(keys)}?`))) return
  await showBusy("Deleting...")
  for (const key of keys) {
    if (await eraseRecord(key)) {
      await showText("Not deleted", "The memory is too full even for that. See the manual.")
      return
    }
    const at = whole.keys.indexOf(key)
    whole.bytes -= whole.sizes[at]
    freeBytes += whole.sizes[at] - DELETED_ROOM
    whole.keys.insert(at, -1)
    whole.sizes.insert(at, -1)
    if (key[0] === "n") notePreviews[+key[4]] = undefined
  }
}

/** A row's name. A key's first character says what it holds. */
function describe(key: string): string {
  if (key[0] === "s") return "Top scores"
  if (key[0] === "n") return "Note " + (+key[4] + 1)
  const isKept = key[0] === "k"
  return (players[+key[+isKept]]?.name ?? "Nobody") + (isKept ? "'s data" : "")
}

/** Such as "everyone's top scores, ADA's game, Guest's game". */
function whoseSaves(keys: string[]): string {
  if (keys[0][0] === "n") return "everyone's " + (keys.length > 1 ? "notes" : describe(keys[0]))
  const losses: string[] = []
  for (const key of keys) {
    let loss = describe(key)
    if (key[0] === "s") loss = "everyone's top scores"
    else if (key[0] !== "k") loss += "'s game"
    if (!losses.includes(loss)) losses.push(loss)
  }
  return losses.join(", ")
}

async function chooseBySize(
  title: string,
  names: string[],
  sizes: number[],
  row: number,
): Promise<number> {
  if (sizes[0] || sizes.length > 1) return await choose(title, names, row, "BACK", 3, sizes)
  await showText(title, "Nothing here takes room.")
  return BACK
}

/** Cuts a name so that it ends well before the size. */
function fitted(name: string): string {
  if (BEYOND_ASCII) return cutToFit(name, NAME_WIDTH)
  if (name.length <= ALWAYS_FITS) return name
  const letters = Buffer.from(name)
  let count = 0
  let room = NAME_WIDTH
  while ((room -= TEXT_FONT[letters[count]]) >= 0) count += 1
  return name.slice(0, count)
}
