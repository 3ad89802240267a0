import { concatBytes, fromText } from "../../lib/bytes"
import type { Saves } from "../../lib/saves/flash-store"
import { jsonRecord, sealRecord } from "../../lib/saves/records"
import { Rival } from "../../src/core/contract"
import { playerKey, PREFERENCES_KEY, progressKey, scoresKey } from "../../src/core/keys"
import { NOTE_COUNT, noteKey, TEXT_BYTES, TUNE_STEPS } from "../../src/core/notes"
import { packNumbers } from "../../src/core/numbers"

// Scenes are set up as a player would find them, with saves, so that the program needs no rigging.

export const OWNER = "ROSALIND"
const SLOT = 0
const SALT = 1234
const NOTE = "MEET ME BY THE OLD WELL AT NOON, AND BRING A ROPE!".padEnd(TEXT_BYTES)

export interface PausedGame {
  id: string
  options: number[]
  state: number[]
  score?: number
  /** For a match. */
  rival?: Rival
}

/** A handheld that has been used: its owner is logged in, with top scores, notes and paused games. */
export function usedSaves(paused: PausedGame[]): Saves {
  const saves: Saves = new Map()
  const putJson = (key: string, value: unknown): unknown => saves.set(key, jsonRecord(key, value))
  const put = (key: string, payload: Uint8Array): unknown =>
    saves.set(key, sealRecord(key, payload))

  putJson(PREFERENCES_KEY, [1, 8, 1, 2, SLOT])
  putJson(playerKey(SLOT), [OWNER, SALT, 0, 0, paused[0]?.id ?? ""])
  for (const { id, options, state, score = 0, rival = Rival.None } of paused) {
    put(progressKey(SLOT, id), packNumbers([SALT, 0, -rival, score, ...options, ...state]))
    if (!rival) putJson(scoresKey(0, id), [1250, OWNER, 980, "Guest", 40, OWNER])
  }
  const tune = Uint8Array.from({ length: TUNE_STEPS }, (_, step) => 3 + ((step * 5) % 13))
  for (let slot = 0; slot < NOTE_COUNT; slot++) {
    const text = NOTE.slice(slot) + NOTE.slice(0, slot)
    put(noteKey(slot), concatBytes(fromText(OWNER + text), tune))
  }
  return saves
}
