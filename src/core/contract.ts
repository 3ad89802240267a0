import { Key } from "./machine"

/**
 * The milliseconds until the game's next tick, in place of any that it asked for before.
 * Returning nothing changes nothing.
 */
export type Wait = number | void

/** The wait of a game that wants no tick. */
export const NEVER = Infinity

/** How a game uses the buttons. Two opposite ones together pause every game. */
export enum Buttons {
  /** Each press is a move. The game is saved before it, so that the pause pair can take it back. */
  Tap,
  /** `tick` is told which buttons are held, and nothing is saved for a press. */
  Hold,
  /** As in a menu: Up and Down repeat while they are held, and Left pauses. */
  Read,
}

/** Who the second player is. */
export enum Rival {
  /** Nobody: the game is played alone, for top scores. */
  None,
  Computer,
  /** Someone who takes turns on this handheld. */
  Person,
  /** Someone on a linked handheld. Both run the game, with the same seed, presses and ticks. */
  Link,
}

/** What a game is to the shell, which adds the menu, pause, Continue, top scores and saves. */
export interface Game {
  /** Names the game's saves: up to 11 characters, never changed. */
  id: string
  title: string
  /** The home screen plays any further frames once, and then rests on the first. */
  icon: Buffer
  help: string
  options?: GameOption[]
  /** Buttons.Tap if left out. */
  buttons?: Buttons
  /** Ticks a second, the same on every board: a slow panel misses drawings, and never a tick. */
  frameRate?: number
  /** A game with no score has no top scores, and closes with "The End". */
  unscored?: boolean
  /** What a new player has in `playing.kept`: up to 8 numbers. */
  keeps?: number[]
  /** Lets the shell `load` and `draw` a paused game before Continue. They must then be silent. */
  loadsAhead?: boolean
  /** Raise it when `save` or `options` changes shape. Older paused games go to `migrate`. */
  version?: number
  /** Where its paused games are, if not under `id`: the first is written, and each is tried. */
  saveNames?: string[]
  /** Makes it a game for two: the ways to play, in the order of its menu. */
  rivals?: Rival[]

  /** `options` holds the index of each option's chosen value. */
  start(seed: number, options: number[]): Wait
  /** Over the link, `side` is whose button it is. Otherwise it is 0. */
  press?(key: Key, side?: number): Wait
  /**
   * With Buttons.Hold, `held` has each button that has been down since the last tick. Where two
   * play at once over the link, it is the first player's, and `secondHeld` the second's.
   */
  tick?(held: number, secondHeld?: number): Wait
  /** Unless `whole`, the screen still holds what was last drawn. */
  draw(whole: boolean): void | Promise<void>
  /** The whole state, as 32-bit integers. */
  save(): number[]
  load(state: number[]): Wait
  /** Turns a state that an older version saved into today's. Undefined sets that game aside. */
  migrate?(state: number[], version: number): number[] | undefined | Promise<number[] | undefined>
  /** The state before the last move, if there is one. It puts Undo on the pause menu. */
  undo?(): number[] | undefined
  /** With Buttons.Hold: the last press has turned out to be half of the pause pair. */
  takeBack?(side?: number): void
  /** Play has stopped until the next `start` or `load`. Let go of whatever is large. */
  leave?(): void
}

export interface GameOption {
  name: string
  values: string[]
  /** The index of the value that a new player gets; 0 if left out. */
  initial?: number
  /** Whether each value has top scores of its own. Only a game's first option can. */
  ownScores?: boolean
  /** Whether the values are steps of one scale, and are chosen as rising bars. */
  isLevel?: boolean
  /** The game's version that added this option. Add options at the end. */
  since?: number
  /** How many of the values this player may choose from. All, if left out. */
  unlocked?(kept: number[]): number
  /** Draws a value while it is being chosen, in rows 10 to 41. */
  draw?(value: number): void
}

export enum Outcome {
  Playing,
  Lost,
  Won,
  /** Won, and the player may keep going. */
  Milestone,
  /** These end a round between rivals. A team is Lost or Won together, with one score. */
  FirstWon,
  SecondWon,
  Draw,
}

/** The game in progress. The game sets `score`, `outcome` and `turn`, and the shell the rest. */
export const playing = {
  score: 0,
  outcome: Outcome.Playing,
  player: "",
  best: 0,
  /** The index of each option's chosen value, also in a game that was continued. */
  options: [] as number[],
  /** This player's numbers from earlier games. Changes are saved on pause and at the end. */
  kept: [] as number[],
  rival: Rival.None,
  /** Which player holds this handheld: 1 for whoever accepted a call, and otherwise 0. */
  side: 0,
  /** How many rounds of this match are over. */
  round: 0,
  /** In a game of turns, whose it is: 0 or 1. Undefined where both play at once. */
  turn: undefined as number | undefined,
}

export function isHeld(held: number, key: Key): boolean {
  return (held & (1 << key)) !== 0
}
