import { GUEST_SLOT } from "../../src/core/keys"
import { toHex } from "../bytes"
import { UserError } from "../errors"
import { type Saves, SAVES_ROOM, storedSize } from "../saves/flash-store"
import { PLAYER_SLOTS, playerIn } from "../saves/contents"
import { isCatalogueKey, listingsOf, listKeys, withCatalogue } from "../saves/keys"
import { isSound } from "../saves/replacement"
import { AFTER_A_POWER_CUT } from "./advice"
import type { UsbBoard } from "./board"
import { Unplugged } from "./port"

/** Keeps saves that are about to be replaced, and returns where, for messages. */
export type KeepCopy = (saves: Saves) => string

/** A deleted key stays in the store until the board is flashed afresh. */
const DELETED_SIZE = storedSize(0)
const NO_ROOM =
  "the board's store has no room for these saves, because deleted ones still take room."
const MAKE_ROOM = "Flash it as a first install, which empties the store, and restore again."

const isSame = (a?: Uint8Array, b?: Uint8Array): boolean => (a && toHex(a)) === (b && toHex(b))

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

/** Leaves the board with exactly these records, and a catalogue if they need one, and reads them back. */
export async function restore(
  board: UsbBoard,
  incoming: Saves,
  gameIds: string[],
  keepCopy: KeepCopy,
): Promise<void> {
  // A record that no later backup could find would be as good as lost.
  const isKnown = listingsOf(incoming).every(([id]) => gameIds.includes(id))
  const saves = isKnown ? incoming : withCatalogue(incoming)
  await requireProgram(board)
  await board.whileStopped(async () => {
    const before = await readRecords(board, gameIds, saves.keys())
    if (roomNeeded(before, saves) > SAVES_ROOM) {
      throw new UserError(`${NO_ROOM} Nothing was changed. Back it up. ${MAKE_ROOM}`)
    }
    const copy = worthCopying(before)
    const kept = copy.size ? ` Its earlier saves are in ${keepCopy(copy)}.` : ""
    try {
      if (await replace(board, before, saves)) return
      const partial = await readRecords(board, gameIds, [...before.keys(), ...saves.keys()])
      const isUndone = await replace(board, partial, before)
      const state = isUndone ? "It is as it was." : "It now holds only some."
      throw new UserError(`${NO_ROOM} ${state}${kept} ${MAKE_ROOM}`)
    } catch (error) {
      if (!(error instanceof Unplugged)) throw error
      throw new UserError(
        `the board stopped answering half-way. Switch it off and on, plug it in, and restore again.${kept}`,
      )
    }
  })
}

/** With no program the store may be one that the firmware has just reformatted, and will drop. */
async function requireProgram(board: UsbBoard): Promise<void> {
  await board.requirePocketBrick()
  if (await board.programHash()) return
  throw new UserError(`the board has no program. ${AFTER_A_POWER_CUT}`)
}

async function readRecords(
  board: UsbBoard,
  gameIds: string[],
  moreKeys: Iterable<string> = [],
): Promise<Saves> {
  const saves: Saves = new Map()
  const asked = new Set<string>()
  const read = async (key: string): Promise<Uint8Array | undefined> => {
    const value = asked.has(key) ? saves.get(key) : await board.readRecord(key)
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

/** The least that it can be: keys that were deleted earlier cannot be seen. */
function roomNeeded(before: Saves, after: Saves): number {
  const deleted = [...before.keys()].filter((key) => !after.has(key))
  const records = [...after.values()].reduce((sum, { length }) => sum + storedSize(length), 0)
  // A store without room for one more deletion can never be written again.
  return records + (deleted.length + 1) * DELETED_SIZE
}

/** Returns whether the board reads back as `after`. */
async function replace(board: UsbBoard, before: Saves, after: Saves): Promise<boolean> {
  const keys = [...new Set([...before.keys(), ...after.keys()])]
  const holds = async (key: string): Promise<boolean> =>
    isSame(await board.readRecord(key), after.get(key))
  const growth = (key: string): number =>
    (after.get(key)?.length ?? 0) - (before.get(key)?.length ?? 0)
  // What makes room goes first. The catalogue changes after the records that leave it and before
  // those that join it, so that a restore that is cut off leaves none unlisted.
  const turn = (key: string): number => (isCatalogueKey(key) ? 0 : growth(key) || -0.5)

  for (const key of keys.sort((a, b) => turn(a) - turn(b) || growth(a) - growth(b))) {
    if (isSame(before.get(key), after.get(key))) continue
    await board.writeRecord(key, after.get(key))
    if (await holds(key)) continue
    // The old value and the new may not fit side by side.
    if (before.has(key)) await board.writeRecord(key)
    await board.writeRecord(key, after.get(key))
    if (!(await holds(key))) return false
  }
  for (const key of keys) if (!(await holds(key))) return false
  return true
}
