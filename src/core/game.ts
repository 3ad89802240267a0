// The contract of version 1.0, for games that import it from here. New ones use "pocket-brick".
import { GameOption, Outcome, playing } from "./contract"
import { Key } from "./machine"

export { Outcome } from "./contract"
export type { GameOption } from "./contract"

/** `start`, `load`, `press` and `tick` return the milliseconds until the next tick, or 0. */
export interface Game {
  id: string
  title: string
  icon: Buffer
  help: string
  options?: GameOption[]
  version?: number
  /** A story has no score, and Left opens its pause menu. */
  isStory?: boolean

  start(seed: number, options: number[]): number
  press(key: Key): number
  tick(): number
  draw(whole: boolean): void | Promise<void>
  save(): number[]
  load(state: number[]): number
  undo?(): number[] | undefined
  leave?(): void
}

export const round: { player: string; best: number; score: number; outcome: Outcome } = playing
