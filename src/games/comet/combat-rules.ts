import { SCREEN_WIDTH } from "pocket-brick"
import { Kind, Move, MOVES, Trait } from "./assets"
import { add, ceilingOf, clamp, Flight, floorOf, NOSE, SHIELD_TICKS, Sound } from "./flight-rules"
import { FINE, Thing, traitOf } from "./thing-rules"

const BEAT_TICKS = 8
const MOST_POWER = 2
const MOST_SPARES = 5
const CLIMB = 10
const RUSH = 40
const FAN = 5
/** Nothing fires from nearer than this, where no player could dodge. */
const NEAREST_FIRE = 30

/** Most of a tick's work. A thing looks only at the lanes it is in, and never at each shot. */
export function moveThings(flight: Flight): void {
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
