import { cString, fromText, viewOf, words } from "../bytes"
import { UserError } from "../errors"

// The firmware's flash store, laid out as on an RP2040. It has two copies of an index, of which the
// later generation counts. In an index, entries grow up from the start and values down from the end.

export const PAGE_SIZE = 4096
export const STORE_SIZE = 32 * PAGE_SIZE
/** The simulator's program has more in it than a board's, so its store is this much larger. */
export const SIMULATOR_EXTRA = PAGE_SIZE
export const INDEX_SIZE = 2 * PAGE_SIZE

const MAGIC = [0x52545346, 0x6becea0a]
export const ENTRY_SIZE = 24
const KEY_SIZE = 16
const ERASED = 0xffffffff
/** The settings service puts this before each of a program's keys. */
const SETTING = ":"

/** Values by key: all that a handheld has saved. */
export type Saves = Map<string, Uint8Array>

/** What stands for a deleted record. src/shell/storage/records.ts says why it is not empty. */
export const DELETED = Uint8Array.of(0)

/** Earlier releases deleted with an empty value. */
export function isDeleted(value: Uint8Array): boolean {
  return value.length <= DELETED.length
}

/** The room that a value takes in an index. */
export function storedSize(valueLength: number): number {
  return ENTRY_SIZE + Math.max(8, (valueLength + 7) & ~7)
}

/** The room that a deleted key keeps. A store with less than this free can never be written again. */
export const DELETED_ROOM = storedSize(DELETED.length)

/** A longer key and value together would hang the firmware when it reads them. */
export const MAX_ENTRY = 231

/** The room for saves: an index, less its header, the program's entry and the firmware's margin. */
export const SAVES_ROOM = INDEX_SIZE - 3 * ENTRY_SIZE

export function readSaves(store: Uint8Array): Saves {
  const view = viewOf(store)
  const word = (at: number): number => view.getUint32(at, true)
  const [index] = [0, INDEX_SIZE]
    .filter((at) => word(at) === MAGIC[0] && word(at + 4) === MAGIC[1])
    .sort((a, b) => word(b + 8) - word(a + 8))
  const saves: Saves = new Map()
  if (index === undefined) return saves
  for (let at = index + ENTRY_SIZE; word(at + KEY_SIZE) !== ERASED; at += ENTRY_SIZE) {
    const key = cString(store, at)
    const start = word(at + KEY_SIZE)
    if (key.startsWith(SETTING)) saves.set(key.slice(1), store.slice(start, start + word(at + 20)))
  }
  return new Map([...saves].filter(([, value]) => !isDeleted(value)))
}

/** A store that holds these saves and no program. */
export function storeWith(saves: Saves, size = STORE_SIZE): Uint8Array {
  if ([...saves.values()].reduce((sum, value) => sum + storedSize(value.length), 0) > SAVES_ROOM) {
    throw new UserError("these saves are more than a handheld can hold. Use another file.")
  }
  const store = new Uint8Array(size).fill(0xff)
  const pages = (size / PAGE_SIZE) | ((INDEX_SIZE / PAGE_SIZE) << 16)
  store.set(words(...MAGIC, 1, PAGE_SIZE, pages, 0))
  let entry = ENTRY_SIZE
  let start = INDEX_SIZE
  for (const [key, value] of saves) {
    start -= storedSize(value.length) - ENTRY_SIZE
    store.set(value, start)
    store.set(fromText((SETTING + key).padEnd(KEY_SIZE, "\0")), entry)
    store.set(words(start, value.length), entry + KEY_SIZE)
    entry += ENTRY_SIZE
  }
  return store
}
