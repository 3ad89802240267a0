import { GUEST_SLOT, playerKey, PREFERENCES_KEY } from "../../src/core/keys"
import { NAME_BYTES, NOTE_COUNT, noteKey } from "../../src/core/notes"
import { toHex } from "../bytes"
import {
  isNewer,
  jsonIn,
  payloadIn,
  type Player,
  PLAYER_SLOTS,
  playerIn,
  PREFS,
  SCORES,
} from "./contents"
import { SAVES_ROOM, type Saves, storedSize } from "./flash-store"
import { describeKey, withCatalogue } from "./keys"
import { jsonRecord, sealRecord } from "./records"

/** What a handheld with no `prefs` record goes by, so that only a changed setting counts as one. */
export const FIRST_PREFS = [1, 8, 1, 2, -1]
const LAST_PLAYER = 4
const PLACES = 3

export interface Merged {
  saves: Saves
  /** Whether both changed one saved game, so that theirs had to give way. */
  displaces: boolean
  /** The new name of each of our players whose name they had taken too. */
  renamed: Map<string, string>
}

/**
 * Adds what one handheld has changed, from `base` to `ours`, to saves that others may have changed
 * meanwhile. Undefined if a handheld has no room for both.
 */
export function mergeSaves(base: Saves, ours: Saves, theirs: Saves): Merged | undefined {
  // Where the saves have been wiped, our changes alone would be games without their player.
  if (!theirs.size || !changedKeys(base, theirs).length) {
    return { saves: ours, displaces: false, renamed: new Map() }
  }
  return new Merge(base, ours, theirs).run()
}

export function changedKeys(before: Saves, after: Saves): string[] {
  const keys = new Set([...before.keys(), ...after.keys()])
  return [...keys].filter((key) => hexOf(before.get(key)) !== hexOf(after.get(key)))
}

/** Two handhelds fill the same free slots, so players and notes are known by content and not by key. */
class Merge implements Merged {
  readonly saves: Saves
  readonly renamed = new Map<string, string>()
  displaces = false
  private readonly changed: string[]

  constructor(
    private readonly base: Saves,
    private readonly ours: Saves,
    theirs: Saves,
  ) {
    this.saves = new Map(theirs)
    this.changed = changedKeys(base, ours)
  }

  run(): Merged | undefined {
    for (const slot of PLAYER_SLOTS) this.dropIfDeleted(slot)
    if (![...PLAYER_SLOTS, GUEST_SLOT].every((slot) => this.mergePlayer(slot))) return undefined
    if (!this.mergeNotes()) return undefined
    for (const key of this.changed) {
      const kind = describeKey(key)?.kind
      if (kind === "prefs") this.mergePrefs()
      else if (kind === "scores") this.mergeScores(key)
      else if (!kind) this.mergeWhole(key, key)
    }
    const saves = withCatalogue(this.saves)
    const size = [...saves.values()].reduce((sum, { length }) => sum + storedSize(length), 0)
    return size > SAVES_ROOM
      ? undefined
      : { saves, displaces: this.displaces, renamed: this.renamed }
  }

  private dropIfDeleted(slot: number): void {
    const was = playerIn(this.base, slot)
    if (!was || isSamePlayer(was, playerIn(this.ours, slot))) return
    const at = this.slotOf(was)
    if (at === undefined) return
    this.saves.delete(playerKey(at))
    for (const key of keysOf(this.saves, at)) {
      this.displaces ||= this.theyChanged(inSlot(key, slot), key)
      this.saves.delete(key)
    }
  }

  /** Returns false if the player is new, and every slot is taken. */
  private mergePlayer(slot: number): boolean {
    const keys = this.changed.filter((key) => ownerOf(key) === slot)
    const player = playerIn(this.ours, slot)
    if (!keys.length || (!player && slot !== GUEST_SLOT)) return true
    const at = slot === GUEST_SLOT ? GUEST_SLOT : this.slotOf(player!)
    if (at === undefined) return this.addPlayer(slot, player!)
    for (const key of keys) {
      if (describeKey(key)?.kind !== "player") this.mergeWhole(key, inSlot(key, at))
      else if (player) {
        const fields = mergeFields(playerIn(this.base, slot), player, playerIn(this.saves, at))
        this.setJson(playerKey(at), fields)
      }
    }
    return true
  }

  private addPlayer(slot: number, [name, ...rest]: Player): boolean {
    const isFree = (at: number): boolean =>
      !playerIn(this.saves, at) && !isNewer(this.saves, playerKey(at))
    const at = [slot, ...PLAYER_SLOTS].find(isFree)
    if (at === undefined) return false
    for (const key of keysOf(this.ours, slot)) this.copy(key, inSlot(key, at))

    // The login form finds a player by name, so a second of one name could never come in.
    const taken = PLAYER_SLOTS.map((other) => playerIn(this.saves, other)?.[0])
    let unique = name
    for (let number = 2; taken.includes(unique); number++) {
      unique = name.slice(0, NAME_BYTES - 1) + number
    }
    if (unique !== name) this.renamed.set(name, unique)
    this.setJson(playerKey(at), [unique, ...rest])
    return true
  }

  /** Returns false if a note is new, and Memories is full. */
  private mergeNotes(): boolean {
    const keys = Array.from({ length: NOTE_COUNT }, (_, slot) => noteKey(slot))
    const notesIn = (saves: Saves): string[] => keys.map((key) => hexOf(payloadIn(saves, key)))
    const [before, after] = [notesIn(this.base), notesIn(this.ours)]
    for (const note of without(before, after)) {
      if (note) this.saves.delete(keys[notesIn(this.saves).indexOf(note)])
    }
    return without(after, before).every((note) => {
      if (!note) return true
      const from = keys[after.indexOf(note)]
      const to = [from, ...keys].find(
        (key) => !payloadIn(this.saves, key)?.length && !isNewer(this.saves, key),
      )
      if (to) this.copy(from, to)
      return !!to
    })
  }

  private mergePrefs(): void {
    const [base, ours, theirs] = [this.base, this.ours, this.saves].map((saves): number[] => [
      ...(jsonIn(saves, PREFERENCES_KEY, PREFS) ?? FIRST_PREFS),
    ])
    const prefs = mergeFields(base, ours, theirs)
    const last =
      ours[LAST_PLAYER] === GUEST_SLOT ? undefined : playerIn(this.ours, ours[LAST_PLAYER])
    if (last && ours[LAST_PLAYER] !== base[LAST_PLAYER])
      prefs[LAST_PLAYER] = this.slotOf(last) ?? -1
    this.setJson(PREFERENCES_KEY, prefs)
  }

  private mergeScores(key: string): void {
    if (!this.ours.has(key) || !this.theyChanged(key, key)) return this.mergeWhole(key, key)
    const [base, ours, theirs] = [this.base, this.ours, this.saves].map((saves) => {
      const list = jsonIn(saves, key, SCORES) ?? []
      return list.flatMap((item, at) => (at % 2 ? [] : [JSON.stringify([item, list[at + 1]])]))
    })
    const places = [...theirs, ...without(ours, base)]
      .map((place) => JSON.parse(place) as [number, string])
      .sort(([a], [b]) => b - a)
    this.setJson(key, places.slice(0, PLACES).flat())
  }

  /** For a record that cannot be half ours and half theirs, such as a paused game. */
  private mergeWhole(from: string, to: string): void {
    const isContested = this.saves.has(to) && this.theyChanged(from, to)
    if (!this.ours.has(from)) {
      if (!isContested) this.saves.delete(to)
      return
    }
    this.displaces ||= isContested && !holdSame(this.ours, from, this.saves, to)
    this.copy(from, to)
  }

  private theyChanged(ourKey: string, theirKey: string): boolean {
    return !holdSame(this.base, ourKey, this.saves, theirKey)
  }

  private slotOf(player: Player): number | undefined {
    return PLAYER_SLOTS.find((slot) => isSamePlayer(player, playerIn(this.saves, slot)))
  }

  /** A checksum covers the key, so a record that moves is sealed again. */
  private copy(from: string, to: string): void {
    const payload = payloadIn(this.ours, from)
    if (payload) this.set(to, sealRecord(to, payload))
  }

  private setJson(key: string, value: unknown): void {
    this.set(key, jsonRecord(key, value))
  }

  private set(key: string, record: Uint8Array): void {
    this.displaces ||= isNewer(this.saves, key)
    this.saves.set(key, record)
  }
}

/** By salt and passcode, since a merge may have changed the name. */
function isSamePlayer([, salt, hash]: Player, other?: Player): boolean {
  return other?.[1] === salt && other[2] === hash
}

/** The slot of the player whom a record belongs to. */
function ownerOf(key: string): number | undefined {
  const { kind, slot } = describeKey(key) ?? {}
  return kind === "player" || kind === "game" || kind === "kept" ? slot : undefined
}

/** The keys of a player's saved games and kept data. */
function keysOf(saves: Saves, slot: number): string[] {
  return [...saves.keys()].filter((key) => ownerOf(key) === slot && key !== playerKey(slot))
}

/** A key's first digit is its player's slot. */
function inSlot(key: string, slot: number): string {
  return key.replace(/\d/, String(slot))
}

function mergeFields<T>(base: T[] | undefined, ours: T[], theirs: T[] = ours): T[] {
  return ours.map((field, at) => (field === base?.[at] ? (theirs[at] ?? field) : field))
}

/** `items`, less one of each of `others`. */
function without(items: string[], others: string[]): string[] {
  const left = [...items]
  for (const other of others) if (left.includes(other)) left.splice(left.indexOf(other), 1)
  return left
}

function holdSame(saves: Saves, key: string, others: Saves, otherKey: string): boolean {
  return hexOf(payloadIn(saves, key)) === hexOf(payloadIn(others, otherKey))
}

function hexOf(bytes?: Uint8Array): string {
  return bytes ? toHex(bytes) : ""
}
