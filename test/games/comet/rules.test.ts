import { Outcome } from "pocket-brick"
import { describe, expect, test } from "vitest"
import * as assets from "../../../src/games/comet/assets"
import largest from "../../../src/games/comet/largest-saves.json"
import { Flight, LANES, MOST_THINGS } from "../../../src/games/comet/flight-rules"
import { begin, ENDING, step } from "../../../src/games/comet/rules"
import { FINE, Thing } from "../../../src/games/comet/thing-rules"
import { EXPERT, fly, NEWCOMER, pilot, REGULAR } from "./pilot"

const { Kind, MOVES, WAVES } = assets
const kinds = Object.values(Kind).filter((kind) => typeof kind === "number")
const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1)

/** An empty sky, with things at the given left edges and at the ship's height. */
function skyWith(...things) {
  const flight = begin(1, 0)
  flight.wave = WAVES[0].length
  for (const [kind, x, below = 0] of things) {
    const thing = new Thing(0, 0, 0, 0, 0, kind, 0)
    thing.become(kind)
    thing.x = x * FINE
    thing.y = (flight.y + below - thing.height / 2) * FINE
    flight.things.push(thing)
  }
  return flight
}

function run(flight, ticks, { steer = 0, fires = false, nova = false } = {}) {
  for (let tick = 0; tick < ticks; tick++) step(flight, steer, fires, nova && tick === 0)
  return flight
}

test("every kind has moves, and the size of its picture", () => {
  expect(MOVES).toHaveLength(kinds.length)
  for (const kind of kinds) {
    const [{ width, height }] = skyWith([kind, 0]).things
    const sprite = assets[Kind[kind].toUpperCase()]
    expect([Kind[kind], width, height]).toEqual([Kind[kind], sprite[0], sprite[1] & 63])
    expect(assets.MOVES_NAMES[kind]).toBe(Kind[kind].toLowerCase())
  }
})

test("each level ends with a boss of its own", () => {
  const bosses = WAVES.map((waves) => Kind[waves[waves.length - 6]])
  expect(bosses).toEqual(["Blimp", "Crab", "Whale", "Squid", "Eye"])
})

test("the ship stays between the top line and the ground", () => {
  expect(run(skyWith(), 60, { steer: -1 }).y).toBe(10)
  expect(run(skyWith(), 60, { steer: 1 }).y).toBe(37)
})

test("no shot passes through a foe, wherever they meet", () => {
  for (let x = 14; x < 84; x++) {
    const flight = run(skyWith([Kind.Dart, x]), 1, { fires: true })
    expect(run(flight, 20)).toMatchObject({ score: 10, lives: 3 })
  }
})

test("a hit costs one life and a step of the gun, and the last ends the game", () => {
  const flight = skyWith([Kind.Bullet, 20], [Kind.Bullet, 40])
  flight.power = 2
  expect(run(flight, 60)).toMatchObject({ lives: 2, power: 1, outcome: Outcome.Playing })
  const last = Object.assign(skyWith([Kind.Bullet, 20], [Kind.Life, 14]), { lives: 1 })
  last.things[1].x = 20 * FINE
  expect(run(last, 60)).toMatchObject({ lives: 0, outcome: Outcome.Lost })
})

test("a gift is caught by a wing, where a bullet would miss", () => {
  const flight = skyWith(
    [Kind.Power, 20, 6],
    [Kind.Bullet, 20, 4],
    [Kind.Nova, 14],
    [Kind.Life, 14],
  )
  expect(run(flight, 60)).toMatchObject({ power: 1, novas: 3, lives: 4, score: 150 })
})

test("a nova clears foes and bullets at any height, spares gifts, and runs out", () => {
  const flight = skyWith([Kind.Rock, 70, 10], [Kind.Bullet, 30, -12], [Kind.Power, 80])
  run(flight, 40, { nova: true })
  expect(flight.things.map(({ kind }) => kind)).toEqual([Kind.Power])
  run(flight, 40, { nova: true })
  expect(run(flight, 1, { nova: true })).toMatchObject({ novas: 0, novaX: 0 })
})

test("a game that is loaded goes on as it would have", () => {
  const decide = pilot(REGULAR, 1)
  const kept = begin(7, 2)
  let loaded = begin(7, 2)
  for (let tick = 0; tick < 3000; tick++) {
    const moves = decide(kept)
    const state = loaded.save()
    loaded = new Flight()
    loaded.load(state)
    for (const flight of [kept, loaded]) step(flight, ...moves)
  }
  expect(loaded.save()).toEqual(kept.save())
})

test("the fullest sky fits in a save", () => {
  const bytes = (numbers) =>
    numbers.reduce((sum, n) => sum + Math.ceil((33 - Math.clz32(n < 0 ? ~n : n)) / 7), 0)
  const fullest = (kind) => [kind, 1400, 700, -40, -10, 8 * MOVES[kind].length - 1, 0]
  const flight = Object.assign(skyWith(), { clock: 1e6, score: 1e6, shield: 90, novaX: 85 })
  Object.assign(flight, { wave: WAVES[4].length, random: { state: 2 ** 31 - 1 } })
  const foe = Math.max(...kinds.slice(0, Kind.Blimp).map((kind) => bytes(fullest(kind))))
  const boss = bytes([...fullest(Kind.Eye).slice(0, -1), 130])
  expect(flight.shots).toHaveLength(LANES)
  expect(bytes(flight.save()) + (MOST_THINGS - 1) * foe + boss).toBeLessThanOrEqual(200)

  // The store's room is counted with these sizes.
  const [salt, score] = [2 ** 19 - 1, 999_999]
  expect(largest.comet).toEqual({
    paused: bytes([salt, 1, 0, score, 4, 1]) + 200,
    scores: JSON.stringify(Array(3).fill([score, "WWWWWWWW"]).flat()).length,
    tables: 1,
    kept: bytes([salt, 4]),
  })
})

describe("difficulty", () => {
  const clears = (skill, level) =>
    seeds(10).filter((seed) => fly(skill, seed, level, (flight) => flight.leaving > 0).leaving)
      .length

  test("a newcomer mostly clears the first level, and not the last", () => {
    expect(clears(NEWCOMER, 0)).toBeGreaterThanOrEqual(7)
    expect(clears(NEWCOMER, 4)).toBeLessThanOrEqual(2)
  })

  test("holding fire and keeping still does not clear it", () => {
    const flight = begin(1, 0)
    while (flight.outcome === Outcome.Playing && !flight.level) run(flight, 1, { fires: true })
    expect(flight.level).toBe(0)
  })

  test("an expert wins from the first level, and nothing ever covers the top line", () => {
    let highest = Infinity
    const flight = fly(EXPERT, 1, 0, ({ things }) => {
      for (const { y } of things) highest = Math.min(highest, y >> 4)
      return false
    })
    expect(flight).toMatchObject({ outcome: Outcome.Won, level: ENDING })
    expect(highest).toBeGreaterThanOrEqual(5)
  })
})
