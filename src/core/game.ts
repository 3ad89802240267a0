import { Key } from "./machine"

/**
 * What a game is to the shell, which adds the menu, pause, Continue, top scores and saves.
 * `start`, `load`, `press` and `tick` return the milliseconds until the game's next tick.
 */
export interface Game {
  /** Names the game's saves: up to 11 characters, never changed. */
  id: string
  title: string
  icon: Buffer
  help: string
  options?: GameOption[]
  /** Raise it when `save` or `options` changes shape, and older paused games are set aside. */
  version?: number
  /** A story has no score, and Left opens its pause menu. */
  isStory?: boolean

  /** `options` holds the index of each option's chosen value. Return 0 for no tick. */
  start(seed: number, options: number[]): number
  /** Return 0 to leave the next tick where it is. */
  press(key: Key): number
  /** Return 0 for no further tick. */
  tick(): number
  /** Follows each of the others. Unless `whole`, the screen still holds what was last drawn. */
  draw(whole: boolean): void | Promise<void>
  /** The whole state, as 32-bit integers. It is taken before every press, so keep it quick. */
  save(): number[]
  load(state: number[]): number
  /** The state before the last move, if there is one. It puts Undo on the pause menu. */
  undo?(): number[] | undefined
  /** Play has stopped until the next `start` or `load`. Let go of whatever is large: the heap is shared. */
  leave?(): void
}

export interface GameOption {
  name: string
  values: string[]
  /** The index of the value that a new player gets; 0 if left out. */
  initial?: number
  /** Whether each value has top scores of its own. Only a game's first option can. */
  ownScores?: boolean
}

export enum Outcome {
  Playing,
  Lost,
  Won,
  /** Won, and the player may keep going. */
  Milestone,
}

/** The game in progress. The shell sets `player` and `best`; the game, `score` and `outcome`. */
export const round = { player: "", best: 0, score: 0, outcome: Outcome.Playing }
