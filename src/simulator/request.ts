// What the host asks of the simulator's program. Both sides use these types.

import { Listing } from "../core/keys"

/** How the program starts. */
export interface Launch {
  seed?: number
  /** Report every press and tick of a game, and not only its start. */
  trace?: boolean
  /** The id of a game to play at once, as the guest. */
  game?: string
  options?: number[]
  /** A saved state of that game, to play from. */
  state?: number[]
  /** On one handheld, a `Rival` other than the first that the game lists. */
  rival?: number
  /** Play that game over the link, as this player: 0 or 1. Only src/main-two.ts can. */
  side?: number
  /** Report each recording, and start it from a state that a replay can reproduce. */
  record?: boolean
  /** The start of a replay, to play at once. */
  replay?: RecordingStart
  /** The games that have records. A host can list the store's keys, which the program cannot. */
  found?: Listing[]
}

/** All that decides how a visit to a game goes, but for the presses, top scores and settings. */
export interface RecordingStart {
  game: string
  player: string
  seed: number
  options: number[]
  table: number
  score: number
  state: number[]
  continues: boolean
  sinceBreakMs: number
  kept?: number[]
  /** How a new game of a game for two is played. */
  rival?: number
  /** The format of the replay that this is from, where it is not the latest. */
  format?: number
}
