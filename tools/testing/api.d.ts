// "pocket-brick/testing": what a game's *.test.ts files import. It names no type of Node's, so
// that an editor checks tests with the settings of the game beside them.

export function test(name: string, body: () => void | Promise<void>): void

/** Node's strict assertions. These are the usual ones. */
export const assert: {
  ok(value: unknown, message?: string): void
  equal(actual: unknown, expected: unknown, message?: string): void
  notEqual(actual: unknown, expected: unknown, message?: string): void
  deepEqual(actual: unknown, expected: unknown, message?: string): void
  throws(action: () => unknown): void
}

/** What `tick` is given while these keys are held. */
export function held(...keys: number[]): number

/** Starts a game of this project on the real VM, as the guest. A crash in it fails the test. */
export function open(id: string, how?: Opening): TestedHandheld

/** Starts a match between two linked handhelds. It fails the test if they come to differ. */
export function openTwo(id: string, how?: LinkedOpening): TestedPair

export interface Opening {
  /** 1 if left out. */
  seed?: number
  /** The index of each option's value. */
  options?: number[]
  /** A state from the game's `save`, to play from. */
  state?: number[]
  /** For a game for two, on one handheld. If left out, the first of its `rivals` but the link. */
  rival?: number
}

export interface LinkedOpening extends Opening {
  /** The share of packets that the wire drops, from 0 to 1. */
  loss?: number
  /** The wire's delay each way, in milliseconds. */
  delay?: number
}

export interface TestedPair {
  /** The handheld that called, whose side is 0. */
  first: TestedHandheld
  second: TestedHandheld
  /** Plays a script, in which `2:up` is the second's button. Time passes for both. */
  keys(script: string): TestedPair
  /** Pulls the cable out, or with true puts it back. */
  plug(isIn: boolean): TestedPair
}

export interface TestedHandheld {
  /** What the game's `save` gave after its latest press or tick. */
  state: number[]
  /** The pitch of each note so far, in whole hertz. */
  notes: number[]
  /** Plays a script, as `brick run --keys` takes it. Time passes only here. */
  keys(script: string): TestedHandheld
  /** Moves down to a menu's item and selects it. */
  pick(item: string): TestedHandheld
  /** Whether this text is on the screen. */
  shows(text: string): boolean
  /** The screen as lines of `#` and `.`. */
  picture(): string
  /** Compares a part of the screen with a picture typed in the test, whose top left is at x, y. */
  assertPicture(x: number, y: number, picture: string): void
}
