import { Key } from "../../core/machine"

/** What can end a wait besides a press. The values follow Key's. */
export enum Signal {
  /** The spare button, or two opposite buttons of which nothing has seen the first. */
  Pause = 4,
  /** The last press turns out to have been the first of the pause pair. */
  PausePair,
  /** The time that was waited for. */
  Due,
  /** A minute has passed without a press. */
  Idle,
  /** The panel was dark, and a press or news has woken it. */
  Woke,
  /** What the caller asked to hear of has happened. */
  News,
  /** The player has looked away, or the battery is low: a game pauses, and a menu takes no notice. */
  Away,
}

export type Input = Key | Signal
