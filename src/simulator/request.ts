// What the host asks of the simulator's program. Both sides use these types.

/** How the program starts. It travels in records that only the host writes. */
export interface Launch {
  seed?: number
  /** Report every press and tick of a game, and not only its start. */
  trace?: boolean
  /** The id of a game to play at once, as the guest. */
  game?: string
  options?: number[]
  /** A saved state of that game, to play from. */
  state?: number[]
  /** Report each sitting, and start it from a state that a replay can reproduce. */
  record?: boolean
  /** The start of a replay, to play at once. */
  sitting?: Sitting
}

/** All that decides how a visit to a game goes, but for the presses, top scores and settings. */
export interface Sitting {
  game: string
  player: string
  seed: number
  options: number[]
  table: number
  score: number
  state: number[]
  continues: boolean
  sinceBreakMs: number
}
