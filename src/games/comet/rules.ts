import { Outcome, Random, SCREEN_WIDTH } from "pocket-brick"
import { Kind, Move, MOVES, SKIES_TABLE, Trait, Wave, WAVES } from "./assets"
import { FINE, Thing, traitOf } from "./thing-rules"

/** The level after the last, which is only fireworks. */
export const ENDING = 5
/** The ship's nose, where shots start. */
export const NOSE = 12
/** A shot flies one lane, four pixels, in a tick. */
export const LANES = 18
/** As many as a saved game has room for. */
export const MOST_THINGS = 16

/** Ticks for which a ship that was hit cannot be hit again, and the last of them, when it is back. */
const SHIELD_TICKS = 90
export const BLINK_TICKS = 65
/** Ticks from a boss's defeat until its wreck has gone, and until the ship has. */
export const WRECK_TICKS = 50
const LEAVING_TICKS = 90
const ENDING_TICKS = 300

const BEAT_TICKS = 8
const WAVE_COLUMNS = Wave.Rest + 1
const MOST_POWER = 2
const MOST_SPARES = 5
const CLIMB = 10
const RUSH = 40
const FAN = 5
/** Nothing fires from nearer than this, where no player could dodge. */
const NEAREST_FIRE = 30

/** What there is to hear of a tick. */
export enum Sound {
  None,
  Pop,
  Gift,
  Nova,
  Hurt,
  Cleared,
}

/** One game, from any level to the ending. */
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

  begin(seed: number, level: number): void {
    this.random.state = seed
    // Whoever skips ahead has missed some gifts.
    this.power = level ? 1 : 0
    enter(this, level)
  }

  /** One tick. `steer` is -1 for up, 1 for down, or 0. */
  step(steer: number, fires: boolean, novaPressed: boolean): void {
    this.sound = Sound.None
    this.struck = undefined
    this.clock += 1
    if (this.shield) this.shield -= 1
    if (this.shield === BLINK_TICKS && !this.lives) this.outcome = Outcome.Lost
    const isArmed = this.shield < BLINK_TICKS && !this.leaving
    this.y = clamp(this.y + steer, ceilingOf(this) + 3, floorOf(this) - 4)
    shoot(this, isArmed && fires, isArmed && novaPressed)
    moveThings(this)
    if (this.leaving) leave(this)
    else if (this.level === ENDING) {
      smoulder(this, NOSE, 8, 70, 30)
      if (this.clock === ENDING_TICKS) this.outcome = Outcome.Won
    } else if (this.clock & 1) sendWaves(this)
    if (this.shield > BLINK_TICKS) smoulder(this, 2, this.y - 5, 14, 10)
  }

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
    for (let at = 15 + LANES; at < state.length; at += 7) {
      const thing = new Thing()
      thing.become(state[at])
      thing.x = state[at + 1]
      thing.y = state[at + 2]
      thing.dx = state[at + 3]
      thing.dy = state[at + 4]
      thing.age = state[at + 5]
      thing.health = state[at + 6]
      this.things.push(thing)
    }
  }
}

// The rest are functions, because the VM finds a method only after searching every field.

function clamp(value: number, least: number, most: number): number {
  return value < least ? least : value > most ? most : value
}

function ceilingOf(flight: Flight): number {
  return SKIES_TABLE[flight.level * 2]
}

function floorOf(flight: Flight): number {
  return SKIES_TABLE[flight.level * 2 + 1]
}

function enter(flight: Flight, level: number): void {
  flight.level = level
  flight.clock = flight.leaving = flight.wave = flight.sent = flight.novaX = 0
  // Long enough to read the level's name.
  flight.wait = 30
  flight.things = []
  for (let lane = 0; lane < LANES; lane += 1) flight.shots[lane] = 0
  if (level === ENDING) flight.score += 200 * flight.lives
}

/** The boss goes down in flames, and the ship flies on. */
function leave(flight: Flight): void {
  flight.leaving += 1
  if (flight.leaving === LEAVING_TICKS) enter(flight, flight.level + 1)
  else if (flight.leaving === WRECK_TICKS) flight.things = []
  else if (flight.leaving < WRECK_TICKS) {
    const boss = flight.things[0]
    smoulder(flight, boss.x >> 4, boss.y >> 4, boss.width, boss.height)
  }
}

/** Every other tick, sets off a blast somewhere in a box. */
function smoulder(flight: Flight, x: number, y: number, width: number, height: number): void {
  const dice = flight.random
  if (flight.clock & 1) add(flight, Kind.Blast, x + dice.below(width), y + dice.below(height), 0)
}

/** Adds a thing by its middle, in pixels, within the sky. False if there is no room for it. */
function add(flight: Flight, kind: Kind, x: number, y: number, dy: number): boolean {
  if (flight.things.length === MOST_THINGS) return false
  const thing = new Thing()
  thing.become(kind)
  thing.x += x * FINE
  thing.y = clamp(
    thing.y + y * FINE,
    ceilingOf(flight) * FINE,
    (floorOf(flight) - thing.height) * FINE,
  )
  thing.dy = dy
  flight.things.push(thing)
  return true
}

function sendWaves(flight: Flight): void {
  if (flight.wait) flight.wait -= 1
  const waves = WAVES[flight.level]
  const { wave, sent } = flight
  if (flight.wait || wave === waves.length) return
  const kind = waves[wave + Wave.Kind]
  const count = waves[wave + Wave.Count]
  let y = waves[wave + Wave.From]
  if (!y) y = 8 + flight.random.below(38)
  else if (sent) y += (((waves[wave + Wave.To] - y) * sent) / (count - 1)) | 0
  if (!add(flight, kind, SCREEN_WIDTH + (traitOf(kind, Trait.Width) >> 1), y, 0)) return
  flight.sent = (sent + 1) % count
  flight.wait = waves[wave + (flight.sent ? Wave.Gap : Wave.Rest)]
  if (!flight.sent) flight.wave += WAVE_COLUMNS
}

function shoot(flight: Flight, fires: boolean, novaPressed: boolean): void {
  if (flight.reload) flight.reload -= 1
  const isFired = fires && !flight.reload
  if (isFired) flight.reload = 8 - 2 * flight.power
  flight.shots = [isFired ? flight.y : 0, ...flight.shots.slice(0, LANES - 1)]

  if (flight.novaX) flight.novaX = flight.novaX < SCREEN_WIDTH ? flight.novaX + 3 : 0
  else if (novaPressed && flight.novas) {
    flight.novas -= 1
    flight.novaX = 1
    flight.sound = Sound.Nova
  }
}

/** Most of a tick's work. A thing looks only at the lanes it is in, and never at each shot. */
function moveThings(flight: Flight): void {
  const { things, shots, novaX } = flight
  const reach = flight.power + 1
  for (let at = things.length - 1; at >= 0; at -= 1) {
    const thing = things[at]
    if (!(thing.age & (BEAT_TICKS - 1))) {
      if (!takeBeat(flight, thing)) {
        things[at] = things[things.length - 1]
        things.pop()
        continue
      }
    }
    thing.age += 1
    const x = (thing.x += thing.dx) >> 4
    const y = (thing.y += thing.dy) >> 4
    if (thing.kind > Kind.Bullet) {
      // Shot and foe close by up to two lanes a tick. Shots are further apart than that.
      const lane = (x - NOSE) >> 2
      const shot = shots[lane] | shots[lane + 1]
      if (shot) {
        if (shot + reach >= y && shot - reach < y + thing.height) {
          shots[shots[lane] ? lane : lane + 1] = 0
          damage(flight, thing, 1)
        }
      }
    }
    if (novaX) if (Math.abs(x - novaX) < 5) damage(flight, thing, 3)
    if (x < NOSE - 1) touch(flight, thing, x, y)
  }
}

/** Makes a thing's next move. False if it has gone. */
function takeBeat(flight: Flight, thing: Thing): boolean {
  const { kind, width, height } = thing
  const moves = MOVES[kind]
  if (thing.age === moves.length * BEAT_TICKS) thing.age = 0
  const move: Move = moves[thing.age >> 3]
  if (move === Move.Vanish || thing.x < -width * FINE) return false
  const y = (thing.y >> 4) + (height >> 1)

  // A boss makes for its post at the right, by half of the way in each beat.
  if (kind >= Kind.Blimp) thing.dx = ((SCREEN_WIDTH - 3 - width) * FINE - thing.x) >> 4
  else thing.dx = -traitOf(kind, Trait.Speed)

  if (flight.leaving && kind >= Kind.Blimp) thing.dy = 3
  else if (move >= Move.Fire) attack(flight, thing, move, y)
  else if (move === Move.Up) thing.dy = -CLIMB
  else if (move === Move.Down) thing.dy = CLIMB
  else if (move === Move.Level) thing.dy = 0
  else if (move === Move.Chase) thing.dy = clamp((flight.y - y) * 2, -CLIMB, CLIMB)
  else if (move === Move.Back) thing.dx = 4
  else if (move === Move.Rush) thing.dx = -RUSH

  // Whatever would leave the sky within this beat levels out along its edge.
  if (thing.dy) {
    const above = thing.y - ceilingOf(flight) * FINE
    const below = (floorOf(flight) - height) * FINE - thing.y
    thing.dy = clamp(thing.dy, -(above >> 3), below >> 3)
  }
  return true
}

function attack(flight: Flight, thing: Thing, move: Move, y: number): void {
  const x = thing.x >> 4
  if (x < NEAREST_FIRE) return
  if (move === Move.Hatch) add(flight, traitOf(thing.kind, Trait.Young), x, y, 0)
  else {
    const aim = ((flight.y - y) * traitOf(Kind.Bullet, Trait.Speed)) / (x - NOSE / 2)
    add(flight, Kind.Bullet, x, y, move === Move.Aim ? aim | 0 : 0)
    if (move !== Move.Fan) return
    add(flight, Kind.Bullet, x, y, -FAN)
    add(flight, Kind.Bullet, x, y, FAN)
  }
}

function damage(flight: Flight, thing: Thing, amount: number): void {
  if (!thing.health) return
  thing.health = Math.max(0, thing.health - amount)
  flight.struck = thing
  if (thing.health) return
  flight.score += 10 * traitOf(thing.kind, Trait.Health)
  if (thing.kind < Kind.Blimp) {
    thing.become(Kind.Blast)
    if (!flight.sound) flight.sound = Sound.Pop
  } else {
    // A boss's bullets and young go with it.
    flight.things = [thing]
    flight.leaving = 1
    flight.sound = Sound.Cleared
  }
}

/** A gift is caught by any part of the ship. Only its middle three rows can be hit. */
function touch(flight: Flight, thing: Thing, x: number, y: number): void {
  const kind = thing.kind
  const reach = thing.health ? 1 : 4
  if (y > flight.y + reach || y + thing.height <= flight.y - reach || x + thing.width < 4) return
  if (kind === Kind.Blast || flight.leaving || !flight.lives) return
  if (kind < Kind.Bullet) {
    if (kind === Kind.Power) flight.power = Math.min(flight.power + 1, MOST_POWER)
    if (kind === Kind.Nova) flight.novas = Math.min(flight.novas + 1, MOST_SPARES)
    if (kind === Kind.Life) flight.lives = Math.min(flight.lives + 1, MOST_SPARES)
    flight.score += 50
    flight.sound = Sound.Gift
    thing.become(Kind.Blast)
  } else if (!flight.shield) {
    flight.lives -= 1
    if (flight.power) flight.power -= 1
    flight.shield = SHIELD_TICKS
    flight.sound = Sound.Hurt
    damage(flight, thing, 3)
  }
}
