import { toHex } from "../bytes"
import {
  DELETED,
  DELETED_ROOM,
  ENTRY_SIZE,
  isDeleted,
  MAX_ENTRY,
  type Saves,
  storedSize,
} from "../saves/flash-store"
import { isCatalogueKey } from "../saves/keys"
import type { UsbBoard } from "./board"

// The firmware takes a write only if the new value fits beside the old one, and never frees a key:
// a deleted key keeps 32 bytes, and cannot be listed. So a store's room can be found only by trying.
// docs/usb.md explains why the order of the writes here always leaves a way back.

const isSame = (a?: Uint8Array, b?: Uint8Array): boolean => (a && toHex(a)) === (b && toHex(b))
const roomOf = (values: Saves): number =>
  [...values.values()].reduce((sum, { length }) => sum + storedSize(length), 0)

/** The store of a board whose program is stopped, as far as its keys are known. */
export class BoardStore {
  /** The room that the known keys are sure to have, since a write has needed that much. */
  private provenRoom = 0
  private readonly values: Saves

  /** `original` is what the store holds now, with its deleted keys. */
  constructor(
    private readonly board: UsbBoard,
    readonly original: Saves,
  ) {
    this.values = new Map(original)
  }

  /** The room for these saves, for every other known key once deleted, and for one more deletion. */
  roomNeededBy(saves: Saves): number {
    const others = [...this.values.keys()].filter((key) => !saves.has(key))
    return roomOf(saves) + (others.length + 1) * DELETED_ROOM
  }

  holds(saves: Saves): boolean {
    return !this.keysToChangeFor(saves).length
  }

  /**
   * Finds out whether these saves fit, by growing records with filler until the store is as full as
   * they would make it. Whatever the answer, the original saves still fit afterwards.
   */
  async tryRoomFor(saves: Saves, isCancelled: () => boolean): Promise<boolean> {
    const needed = this.roomNeededBy(saves)
    for (const key of this.fillerKeys(saves)) {
      if (this.provenRoom >= needed || isCancelled()) break
      if (!this.values.has(key) && !(await this.addKey(key))) return false
      // The second write needs room beside the first, which shows that there is some for a new key.
      for (let writes = 0; writes < 2 && this.provenRoom < needed; writes++) {
        if (!(await this.fill(key, needed - roomOf(this.values)))) return false
      }
    }
    return this.provenRoom >= needed
  }

  /** Returns whether the board then reads back as these saves. */
  async replaceWith(saves: Saves): Promise<boolean> {
    // The catalogue goes last and comes back first, so that a pulled cable hides few records.
    const keys = this.keysToChangeFor(saves).sort((a, b) => +isCatalogueKey(a) - +isCatalogueKey(b))
    for (const key of keys) {
      if (this.values.has(key) && !(await this.write(key, DELETED))) return false
    }
    for (const key of keys.reverse()) {
      const value = saves.get(key)
      if (value && !(await this.write(key, value))) return false
    }
    return true
  }

  private keysToChangeFor(saves: Saves): string[] {
    const live = (value?: Uint8Array): Uint8Array | undefined =>
      value && !isDeleted(value) ? value : undefined
    const keys = new Set([...this.values.keys(), ...saves.keys()])
    return [...keys].filter((key) => !isSame(live(this.values.get(key)), live(saves.get(key))))
  }

  /** Keys that exist come first, as a new one takes room for good. The catalogue is spared longest. */
  private fillerKeys(saves: Saves): Set<string> {
    const existing = [...this.values.keys()]
    const records = existing.filter((key) => !isCatalogueKey(key))
    const added = [...saves.keys()].filter((key) => !this.values.has(key))
    return new Set([...(records.length ? records : existing), ...added, ...existing])
  }

  /** Adds a key as deleted, unless that might leave no room to delete, or for the original saves. */
  private async addKey(key: string): Promise<boolean> {
    const mustKeep = Math.max(roomOf(this.values) + DELETED_ROOM, this.roomNeededBy(this.original))
    // A store with no known key offers nothing to try its room with.
    if (this.values.size && this.provenRoom < mustKeep + DELETED_ROOM) return false
    return this.write(key, DELETED)
  }

  /** Writes filler that takes `room`, or as near as a record can. It reads as a damaged record. */
  private fill(key: string, room: number): Promise<boolean> {
    const length = Math.min(Math.max(room, DELETED_ROOM) - ENTRY_SIZE, MAX_ENTRY - key.length)
    // The firmware skips a write that changes nothing, and that would show no room.
    return this.write(key, new Uint8Array(length).fill(this.values.get(key)![0] + 1))
  }

  /** Returns whether the store took the value. */
  private async write(key: string, value: Uint8Array): Promise<boolean> {
    if (isSame(this.values.get(key), value)) return true
    await this.board.writeRecord(key, value)
    if (!isSame(await this.board.readValue(key), value)) return false
    this.provenRoom = Math.max(this.provenRoom, roomOf(this.values) + storedSize(value.length))
    this.values.set(key, value)
    return true
  }
}
