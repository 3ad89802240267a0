import { Key } from "./machine"

// Released names, for code that was written against them. A game for two is a `Game` with `rivals`.

/** How a round ended. The first two are the winner's side. */
export enum Ending {
  FirstWon,
  SecondWon,
  Draw,
  None,
}

/** A game for two. Both handhelds run it with the same seed and moves, and so stay the same. */
export interface GameForTwo {
  title: string
  icon: Buffer
  help: string

  /** `side` is this player's: 0 or 1. A team's round always ends in a draw, and has a score. */
  start(seed: number, isTeam: boolean, side: number): void
  /** Queues a press for a later `move`, and changes nothing else. Returns whether it was of use. */
  press(key: Key): boolean
  /** Forgets the last press that was queued, unless a step has used it. */
  takeBack(): void
  /** This player's move for the next step. */
  move(): Key
  computerMove(): Key
  /** Returns the milliseconds until the next step. `theirs` may be any number. */
  step(mine: Key, theirs: number): number
  ending(): Ending
  score(): number
  /** Unless `whole`, the screen still holds what was last drawn. */
  draw(whole: boolean): Promise<void>
  /** Frees what the game holds between rounds. */
  stop(): void
}
