import { Buttons, Game, GameOption, Wait } from "./contract"
import { Key } from "./machine"

/** A game as the shell holds it. */
export interface HostedGame extends Game {
  /** Whether a new game goes without the still second before its first tick. */
  startsAtOnce?: boolean
  /** The build gives one to each game that can be played over the link. */
  rulesHash?: number
}

/** The contract of version 1.0. `start`, `load`, `press` and `tick` return the milliseconds until the next tick, or 0. */
export interface ReleasedGame {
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

/** Makes a game that was written for the contract of version 1.0 meet today's, with its timing. */
export function fromReleased(game: ReleasedGame): HostedGame {
  return {
    id: game.id,
    title: game.title,
    icon: game.icon,
    help: game.help,
    options: game.options,
    version: game.version,
    buttons: game.isStory ? Buttons.Read : Buttons.Tap,
    unscored: game.isStory,
    startsAtOnce: true,
    start: (seed: number, options: number[]): Wait => game.start(seed, options) || undefined,
    press: (key: Key): Wait => game.press(key) || undefined,
    tick: (): Wait => game.tick() || undefined,
    load: (state: number[]): Wait => game.load(state) || undefined,
    draw: async (whole: boolean): Promise<void> => await game.draw(whole),
    save: (): number[] => game.save(),
    undo: (): number[] | undefined => game.undo?.(),
    leave: (): void => game.leave?.(),
  }
}
