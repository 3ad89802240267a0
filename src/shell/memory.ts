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
import { TEXT_FONT } from "../generated/fonts"
import { drawFrame } from "../ui/frame"
import { BACK, choose } from "../ui/menu"
import { confirmLoss, showText } from "../ui/pager"
import { breathe, screen, show } from "../ui/screen"
import { players } from "./players/players"
import { catalogue, saveNamesOf } from "./storage/catalogue"
import { notePreviews } from "./storage/note-list"
import { DELETED_ROOM, eraseRecord, measureRecord, store } from "./storage/records"

/** Records that the player sees, and deletes, as one row. */
interface RecordGroup {
  name: string
  keys: string[]
  /** The room that each key takes, and their sum. */
  sizes: number[]
  bytes: number
}

/** The pixels of a menu's row that text may take. */
const ROW_WIDTH = SCREEN_WIDTH - 6
const DOTS = "...................................."
const DOT_WIDTH = 2

let freeBytes: number

/** Shows what takes the store's room, game by game, and deletes what the player asks it to. */
export async function visitMemory(games: Game[]): Promise<void> {
  const groups = await measureStore(games)
  let row = 0
  while (true) {
    row = await chooseGroup(`${freeBytes} B free`, groups, row)
    if (row === BACK) return
    await visitGroup(groups[row])
  }
}

/** Returns a group for the notes and for each game, and counts `freeBytes`. */
async function measureStore(games: Game[]): Promise<RecordGroup[]> {
  drawFrame("Counting...", "", "")
  await show()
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
  const added: RecordGroup = { name, keys: [], sizes: [], bytes: 0 }
  for (const key of keys) {
    const { bytes, hasPayload } = await measureRecord(key)
    freeBytes -= bytes
    if (!hasPayload) continue
    added.keys.push(key)
    added.sizes.push(bytes)
    added.bytes += bytes
  }
  if (added.bytes) insertBySize(groups, added)
}

/** The largest stays first. */
function insertBySize(groups: RecordGroup[], added: RecordGroup): void {
  let at = 0
  while (groups[at]?.bytes >= added.bytes) at += 1
  groups.insert(at, 1)
  groups[at] = added
}

async function visitGroup(whole: RecordGroup): Promise<void> {
  const parts = [{ ...whole, name: "All of it" }]
  for (let at = 0; at < whole.keys.length; at += 1) {
    const key = whole.keys[at]
    const bytes = whole.sizes[at]
    insertBySize(parts, { name: describe(key), keys: [key], sizes: [bytes], bytes })
  }
  const row = await chooseGroup(whole.name, parts, 0)
  if (row === BACK) return
  const keys = parts[row].keys.slice()
  if (!(await confirmLoss("Delete", `${whole.name}: delete ${whoseSaves(keys)}?`))) return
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
  const losses: string[] = []
  for (const key of keys) {
    let loss = describe(key)
    if (key[0] === "s") loss = "everyone's top scores"
    else if (key[0] === "n") loss = "everyone's " + loss
    else if (key[0] !== "k") loss += "'s game"
    if (!losses.includes(loss)) losses.push(loss)
  }
  return losses.join(", ")
}

async function chooseGroup(title: string, groups: RecordGroup[], row: number): Promise<number> {
  const rows: string[] = []
  for (const group of groups) {
    rows.push(rowOf(group))
    await breathe()
  }
  if (groups[0]?.bytes || rows.length > 1) return await choose(title, rows, row)
  await showText(title, "Nothing here takes room.")
  return BACK
}

/** The name on the left, cut if need be, and dots that lead to the size on the right. */
function rowOf(group: RecordGroup): string {
  const size = ".." + group.bytes
  // The size is measured first, so that only the name is ever cut.
  const text = Buffer.from(size + group.name)
  let room = ROW_WIDTH
  let fitted = 0
  while (fitted < text.length && room >= TEXT_FONT[text[fitted]]) {
    room -= TEXT_FONT[text[fitted]]
    fitted += 1
  }
  const dots = DOTS.slice(0, Math.idiv(room, DOT_WIDTH))
  return group.name.slice(0, fitted - size.length) + dots + size
}
