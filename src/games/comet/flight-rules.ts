import { Outcome, Random } from "pocket-brick"
import { Kind, SKIES_TABLE, Trait } from "./assets"
import { FINE, Thing, traitOf } from "./thing-rules"

/** The ship's nose, where shots start. */
export const NOSE = 12
/** A shot flies one lane, four pixels, in a tick. */
export const LANES = 18
/** As many as a saved game has room for. */
export const MOST_THINGS = 16

/** Ticks for which a ship that was hit cannot be hit again, and the last of them, when it is back. */
export const SHIELD_TICKS = 90
export const BLINK_TICKS = 65

/** What there is to hear of a tick. */
export enum Sound {
  None,
  Pop,
  Gift,
  Nova,
  Hurt,
  Cleared,
}

/** All that there is to one game. rules.ts moves it on. */
export class Flight {
  things: Thing[] = []
  /** For each lane from the nose on, the height of the shot in it, or 0. */
  shots: number[] = []
  /** The height of the ship's middle. */
  y = 24
  clock = 0
  shield = 0
  /** Where the nova's front is, or 0. */
  novaX = 0
  /** Ticks since the boss was beaten, or 0. */
  leaving = 0
  level = 0
  score = 0
  lives = 3
  novas = 2
  power = 0
  reload = 0
  /** Where the present wave starts in the level's table, and how many of its things have come. */
  wave = 0
  sent = 0
  /** Fifteenths of a second until the next thing comes. */
  wait = 0
  random = new Random(0)

  // What the last tick did, for the view and the buzzer. None of it is saved.
  sound = Sound.None
  struck?: Thing
  outcome = Outcome.Playing

  save(): number[] {
    // prettier-ignore
    const state = [
      this.level, this.clock, this.score, this.lives, this.novas, this.power, this.y, this.shield,
      this.novaX, this.leaving, this.reload, this.wave, this.sent, this.wait, this.random.state,
      ...this.shots,
    ]
    for (const thing of this.things) {
      state.push(thing.kind, thing.x, thing.y, thing.dx, thing.dy, thing.age, thing.health)
    }
    return state
  }

  load(state: number[]): void {
    this.level = state[0]
    this.clock = state[1]
    this.score = state[2]
    this.lives = state[3]
    this.novas = state[4]
    this.power = state[5]
    this.y = state[6]
    this.shield = state[7]
    this.novaX = state[8]
    this.leaving = state[9]
    this.reload = state[10]
    this.wave = state[11]
    this.sent = state[12]
    this.wait = state[13]
    this.random.state = state[14]
    this.shots = state.slice(15, 15 + LANES)
    const { things } = this
    // From the end, so that the array grows once.
    for (let at = state.length - 7; at >= 15 + LANES; at -= 7) {
      // prettier-ignore
      things[((at - 15 - LANES) / 7) | 0] = new Thing(
        state[at + 1], state[at + 2], state[at + 3], state[at + 4], state[at + 5], state[at], state[at + 6],
      )
    }
  }
}

export function clamp(value: number, least: number, most: number): number {
  return value < least ? least : value > most ? most : value
}

export function ceilingOf(flight: Flight): number {
  return SKIES_TABLE[flight.level * 2]
}

export function floorOf(flight: Flight): number {
  return SKIES_TABLE[flight.level * 2 + 1]
}

/** Adds a thing by its middle, in pixels, within the sky. False if there is no room for it. */
export function add(flight: Flight, kind: Kind, x: number, y: number, dy: number): boolean {
  if (flight.things.length === MOST_THINGS) return false
  const thing = new Thing(x * FINE, y * FINE, 0, dy, 0, kind, traitOf(kind, Trait.Health))
  thing.x -= thing.width * (FINE / 2)
  thing.y = clamp(
    thing.y - thing.height * (FINE / 2),
    ceilingOf(flight) * FINE,
    (floorOf(flight) - thing.height) * FINE,
  )
  flight.things.push(thing)
  return true
}
