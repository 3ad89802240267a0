import { playing } from "../../core/contract"
import { GUEST_SLOT, keysOfPlayer, playerKey } from "../../core/keys"
import { catalogue } from "../storage/catalogue"
import { digest } from "../storage/digest"
import { eraseRecord, jsonBytes, readJson, readRecord } from "../storage/records"
import { save, saveJson, tryToSave } from "../storage/saving"
import { newSeed } from "../playing/seeds"

// There are only 256 passcodes, so longer numbers would take room and add nothing.
const SALT_BITS = 0x7ffff
const HASH_BITS = 0x7fffff

export interface Player {
  slot: number
  name: string
  /** Also marks this player's paused games, so that a later player of the slot does not get them. */
  salt: number
  hash: number
  asksForPasscode: boolean
  /** The id of the game that they last opened. */
  lastGame: string
}

/** By slot, with the guest last: undefined for a free slot, null for one that a newer version holds. */
export const players: Player[] = []

/** Whoever is playing. */
export let player: Player

export async function loadPlayers(): Promise<void> {
  for (let slot = 0; slot <= GUEST_SLOT; slot += 1) {
    let saved = await readJson<[string, number, number, number, string]>(playerKey(slot))
    if (slot === GUEST_SLOT && !saved) saved = ["", 0, 0, 0, ""]
    if (saved === null) players[slot] = null
    if (!saved?.length) continue
    const [name, salt, hash, asks, lastGame] = saved
    players[slot] = { slot, name: name || "Guest", salt, hash, asksForPasscode: !!asks, lastGame }
  }
  becomePlayer(players[GUEST_SLOT])
}

export function becomePlayer(next: Player): void {
  player = next
  playing.player = next.name
}

export async function savePlayer(who: Player): Promise<boolean> {
  return await save(playerKey(who.slot), recordOf(who))
}

/** The home screen opens on this game next time. If it cannot, that is not worth a message. */
export async function rememberGame(id: string): Promise<void> {
  if (player.lastGame === id) return
  player.lastGame = id
  await tryToSave(playerKey(player.slot), recordOf(player))
}

function recordOf(who: Player): Buffer {
  const name = who.slot === GUEST_SLOT ? "" : who.name
  return jsonBytes([name, who.salt, who.hash, +who.asksForPasscode, who.lastGame])
}

/** Returns the new player, or undefined if they could not be saved. */
export async function addPlayer(slot: number, name: string, passcode: string): Promise<Player> {
  const salt = (digest(name, "" + newSeed()) & SALT_BITS) | 1
  const hash = hashOf(salt, passcode)
  const added = { slot, name, salt, hash, asksForPasscode: false, lastGame: "" }
  if (await savePlayer(added)) players[slot] = added
  return players[slot]
}

/** The player goes first: what a power cut then leaves is nobody's, and Memory can delete it. */
export async function deletePlayer(who: Player): Promise<void> {
  if (!(await saveJson(playerKey(who.slot), []))) return
  players[who.slot] = undefined
  for (const listing of catalogue) {
    for (const key of keysOfPlayer(listing, who.slot)) {
      if (await readRecord(key)) await eraseRecord(key)
    }
  }
}

export function isPasscodeOf(who: Player, passcode: string): boolean {
  return hashOf(who.salt, passcode) === who.hash
}

function hashOf(salt: number, passcode: string): number {
  return digest(salt + ":", passcode) & HASH_BITS
}
