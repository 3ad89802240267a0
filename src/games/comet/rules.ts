import { Outcome, SCREEN_WIDTH } from "pocket-brick"
import { Kind, Trait, Wave, WAVES } from "./assets"
import { moveThings } from "./combat-rules"
import {
  add,
  BLINK_TICKS,
  ceilingOf,
  clamp,
  Flight,
  floorOf,
  LANES,
  NOSE,
  Sound,
} from "./flight-rules"
import { traitOf } from "./thing-rules"

/** The level after the last, which is only fireworks. */
export const ENDING = 5
/** Ticks from a boss's defeat until its wreck has gone, and until the ship has. */
export const WRECK_TICKS = 50
const LEAVING_TICKS = 90
const ENDING_TICKS = 300
const WAVE_COLUMNS = Wave.Rest + 1

export function begin(seed: number, level: number): Flight {
  const flight = new Flight()
  flight.random.state = seed
  // Whoever skips ahead has missed some gifts.
  flight.power = level ? 1 : 0
  enter(flight, level)
  return flight
}

/** One tick. `steer` is -1 for up, 1 for down, or 0. */
export function step(flight: Flight, steer: number, fires: boolean, novaPressed: boolean): void {
  flight.sound = Sound.None
  flight.struck = undefined
  flight.clock += 1
  if (flight.shield) flight.shield -= 1
  if (flight.shield === BLINK_TICKS && !flight.lives) flight.outcome = Outcome.Lost
  const isArmed = flight.shield < BLINK_TICKS && !flight.leaving
  flight.y = clamp(flight.y + steer, ceilingOf(flight) + 3, floorOf(flight) - 4)
  shoot(flight, isArmed && fires, isArmed && novaPressed)
  moveThings(flight)
  if (flight.leaving) leave(flight)
  else if (flight.level === ENDING) {
    smoulder(flight, NOSE, 8, 70, 30)
    if (flight.clock === ENDING_TICKS) flight.outcome = Outcome.Won
  } else if (flight.clock & 1) sendWaves(flight)
  if (flight.shield > BLINK_TICKS) smoulder(flight, 2, flight.y - 5, 14, 10)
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
