import { GUEST_SLOT } from "../../src/core/keys"
import { UserError } from "../errors"
import { type Saves, SAVES_ROOM } from "../saves/flash-store"
import { PLAYER_SLOTS, playerIn } from "../saves/contents"
import { isCatalogueKey, listingsOf, listKeys, withCatalogue } from "../saves/keys"
import { isSound } from "../saves/replacement"
import { AFTER_A_POWER_CUT } from "./advice"
import type { UsbBoard } from "./board"
import { BoardStore } from "./board-store"
import { Unplugged } from "./port"

/** Keeps saves that are about to be replaced, and returns where, for messages. */
export type KeepCopy = (saves: Saves) => string

const NO_ROOM =
  "the board's store has no room for these saves, because deleted ones still take room."
const MAKE_ROOM =
  "Restore a file with fewer saves; or back the board up, do a first install, which erases its " +
  "saves and frees that room, and restore again."
const CANCELLED =
  "the restore was stopped. The board has the saves that it had. Restore again to replace them."

/**
 * What is worth copying. A handheld takes a damaged record for a missing one, and a file with one
 * could not be restored. A catalogue alone is no saves.
 */
export function worthCopying(saves: Saves): Saves {
  const sound = [...saves].filter(([key]) => isSound(saves, key))
  return new Map(sound.every(([key]) => isCatalogueKey(key)) ? [] : sound)
}

/** Reads every sound record. The program plays on. `gameIds` find those that no catalogue lists. */
export async function backUp(board: UsbBoard, gameIds: string[]): Promise<Saves> {
  return worthCopying(await readRecords(board, gameIds))
}

/** Like `backUp`, but it says why a board with nothing on it may only seem so. */
export async function backUpOrExplain(board: UsbBoard, gameIds: string[]): Promise<Saves> {
  const saves = await backUp(board, gameIds)
  if (!saves.size) await requireProgram(board)
  return saves
}

/**
 * Leaves the board with exactly these records, and a catalogue if they need one; or else, with an
 * error, as it was. `cancel` is obeyed until the new records begin to be written.
 */
export async function restore(
  board: UsbBoard,
  incoming: Saves,
  gameIds: string[],
  keepCopy: KeepCopy,
  cancel?: AbortSignal,
): Promise<void> {
  // A record that no later backup could find would be as good as lost.
  const isKnown = listingsOf(incoming).every(([id]) => gameIds.includes(id))
  const saves = isKnown ? incoming : withCatalogue(incoming)
  await requireProgram(board)
  await board.whileStopped(async () => {
    const store = new BoardStore(board, await readRecords(board, gameIds, saves.keys()))
    if (cancel?.aborted) throw new UserError(CANCELLED)
    if (store.roomNeededBy(saves) > SAVES_ROOM && !store.holds(saves)) {
      throw new UserError(`${NO_ROOM} Nothing was changed. ${MAKE_ROOM}`)
    }
    const copy = worthCopying(store.original)
    const kept = copy.size ? ` Its earlier saves are in ${keepCopy(copy)}.` : ""
    await replaceOrUndo(store, saves, kept, cancel).catch((error: unknown) => {
      throw error instanceof Unplugged ? halfWay("stopped answering", kept) : error
    })
  })
}

/** `kept` is a sentence that says where the board's earlier saves are. */
async function replaceOrUndo(
  store: BoardStore,
  saves: Saves,
  kept: string,
  cancel?: AbortSignal,
): Promise<void> {
  if (store.holds(saves)) return
  const isCancelled = (): boolean => !!cancel?.aborted
  const goesAhead = (await store.tryRoomFor(saves, isCancelled)) && !isCancelled()
  if (goesAhead && (await store.replaceWith(saves))) return
  if (!(await store.replaceWith(store.original))) throw halfWay("dropped a write", kept)
  throw new UserError(isCancelled() ? CANCELLED : `${NO_ROOM} It is as it was.${kept} ${MAKE_ROOM}`)
}

function halfWay(cause: string, kept: string): UserError {
  return new UserError(
    `the board ${cause} half-way, and holds only some saves. ` +
      `Switch it off and on, plug it in, and restore again from the same file.${kept}`,
  )
}

/** With no program the store may be one that the firmware has just reformatted, and will drop. */
async function requireProgram(board: UsbBoard): Promise<void> {
  await board.requirePocketBrick()
  if (await board.programHash()) return
  throw new UserError(`the board has no program. ${AFTER_A_POWER_CUT}`)
}

/** Every value that can be found, damaged and deleted ones too. */
async function readRecords(
  board: UsbBoard,
  gameIds: string[],
  moreKeys: Iterable<string> = [],
): Promise<Saves> {
  const saves: Saves = new Map()
  const asked = new Set<string>()
  const read = async (key: string): Promise<Uint8Array | undefined> => {
    const value = asked.has(key) ? saves.get(key) : await board.readValue(key)
    asked.add(key)
    if (value) saves.set(key, value)
    return value
  }
  for (const key of [...(await listKeys(read, gameIds)), ...moreKeys]) await read(key)
  // Where there is no catalogue, a player's last game may be the only trace of one.
  const lastGames = [...PLAYER_SLOTS, GUEST_SLOT].flatMap(
    (slot) => playerIn(saves, slot)?.[4] || [],
  )
  for (const key of await listKeys(read, lastGames)) await read(key)
  return saves
}

/** What to add to a backup that had no catalogue to go by. */
export function caveatOn(saves: Saves): string {
  return !saves.size || [...saves.keys()].some(isCatalogueKey)
    ? ""
    : " The board lists no games, so only the stock ones, this project's and each player's last were looked for."
}
