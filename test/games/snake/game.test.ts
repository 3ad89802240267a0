import { describe, expect, test } from "vitest"
import { nextInside, NO_CELL } from "../../../src/games/snake/shared/field"
import { Status } from "../../../src/games/snake/shared/rules"
import { SnakeTwo } from "../../../src/games/snake/snake-two/rules"
import { Pace, TailBite } from "../../../src/games/snake/tail-bite/rules"
import { TOUR, tourBody, tourHeading } from "../../support/circuit"
import { HEADINGS, pointOf } from "../../../src/games/snake/shared/positions.trace"
import { tracer as tracerSnakeTwo } from "../../../src/games/snake/game.trace"
import { tracer as tracerTailBite } from "../../../src/games/snake/tail-bite.game.trace"
import { open, powerOn } from "../../support/handheld"

const row = (headX, length) => Array.from({ length }, (_, i) => [headX - i, 4])
const cells = (handheld, x, y, width, height) =>
  handheld.frame.crop(2 + 4 * x, 10 + 4 * y, 4 * width, 4 * height)

/** Runs to the end of the next step, and gives the time that it came at. */
function step(handheld) {
  const lines = handheld.trace.length
  expect(handheld.clock.run(3000, () => handheld.trace.length > lines)).toBe(true)
  const at = handheld.clock.now
  handheld.run(1)
  return at
}

function tap(handheld, button) {
  handheld.hold(button)
  handheld.release(button)
}

/** Heads for the food, until it has had enough and runs into something. */
function hungryKey(rules) {
  if (rules.snake.length > 20) return (rules.snake.heading + 1) & 3
  const [x, y] = pointOf(rules.food)
  const distance = (key) => {
    const next = nextInside(rules.snake.head, key)
    if (next === NO_CELL || rules.field.groundAt(next) || key === (rules.snake.heading ^ 2))
      return 99
    const [nextX, nextY] = pointOf(next)
    return Math.abs(nextX - x) + Math.abs(nextY - y)
  }
  return [0, 1, 2, 3].sort((a, b) => distance(a) - distance(b))[0]
}

describe.each([
  ["tail-bite", TailBite, tracerTailBite, [Pace.Calm], 5],
  ["tail-bite-fast", TailBite, tracerTailBite, [Pace.Fast], -9],
  ["snake", SnakeTwo, tracerSnakeTwo, [5, 0, []], 12],
])("%s", (mode, Rules, tracer, settings, seed) => {
  test("plays the same on the VM as in Node, and each step draws what a whole redraw would", () => {
    const rules = new Rules()
    rules.begin(seed, ...settings)
    const handheld = open(mode, { seed })
    const game = mode === "snake" ? mode : "tail-bite"
    for (let steps = 0; rules.status < Status.Crashed; steps++) {
      const key = hungryKey(rules)
      rules.steer(key)
      rules.step()
      if (rules.status === Status.Hesitating) rules.step()
      tap(handheld, HEADINGS[key])
      step(handheld)
      expect(handheld.trace.at(-1)).toEqual(tracer.describe(rules.save()))
      if (steps % 7) continue
      const redrawn = powerOn({ launch: { game, state: rules.save() } })
      // The top line is left out, because praise is not kept.
      expect(handheld.frame.crop(0, 6, 84, 42)).toShow(redrawn.frame.crop(0, 6, 84, 42))
    }
    expect(rules.snake.length).toBeGreaterThan(10)
    expect(handheld.writes).toBe(0)
  })

  test("heading right, Up then Left within one step both happen", () => {
    const handheld = open(mode, { from: { body: row(9, 5), food: [0, 0] } }).keys(
      "up left wait:500",
    )
    expect(handheld.trace.slice(1, 3).map(({ body }) => body[0])).toEqual([
      [9, 3],
      [8, 3],
    ])
  })

  test("the cell that the tail leaves and the head enters stays lit", () => {
    const from = {
      body: [
        [5, 5],
        [4, 5],
        [4, 4],
        [5, 4],
      ],
      heading: "up",
      food: [0, 0],
    }
    const handheld = open(mode, { from })
    step(handheld)
    expect(cells(handheld, 4, 4, 2, 2)).toShow(`
      ..#..##.
      ..#.#.##
      .##.####
      .##..##.
      .##..##.
      .######.
      .######.
      ........
    `)
  })

  test("the last free cell is a win", () => {
    const handheld = open(mode, { from: { body: tourBody(179), food: pointOf(TOUR[179]) } })
    expect(handheld.keys("wait:2000").trace.at(-1)).toMatchObject({
      won: true,
      over: true,
      food: null,
    })
    expect(handheld.shows("You win!")).toBe(true)
  })
})

test("the mouth opens before food, and what was swallowed stays as a bump", () => {
  const handheld = open("snake", { from: { body: row(4, 4), food: [6, 4] } })
  step(handheld)
  expect(cells(handheld, 2, 4, 5, 1)).toShow(`
    .............###.#..
    ..##.###.####.#.###.
    ##############...#..
    .............###....
  `)
  step(handheld)
  step(handheld)
  step(handheld)
  expect(cells(handheld, 4, 4, 5, 1)).toShow(`
    .........##......##.
    ..##.#######.#####.#
    ####################
    .........##......##.
  `)
})

test("steps keep their time at level 9, whatever is pressed", () => {
  const handheld = open("snake", { from: { level: 9, body: tourBody(100) } })
  const times = []
  for (let steps = 0; steps < 150; steps++) {
    const [x, y] = handheld.trace.at(-1).body[0]
    tap(handheld, HEADINGS[tourHeading(x * 16 + y)])
    times.push(step(handheld))
  }
  expect(times.map((time) => time - times[0])).toEqual(times.map((_, steps) => steps * 88))
})

test("a dead snake blinks every 270 ms, then a new game is one press away", () => {
  const handheld = open("tail-bite", { from: { body: row(19, 3), food: [0, 0], score: 20 } })
  const crashedAt = step(handheld)
  const blinks = []
  handheld.on("frame", (frame) =>
    blinks.push([handheld.clock.now - crashedAt, frame.isInk(79, 28)]),
  )
  handheld.keys("wait:300 up wait:640")
  expect(blinks).toEqual([
    [270, false],
    [540, true],
    [810, false],
  ])
  handheld.keys("wait:200 right left")
  expect(handheld.shows("Game over") && handheld.shows("New top score!")).toBe(true)
  handheld.keys("wait:500 right wait:300")
  expect(handheld.trace.at(-1)).toMatchObject({ body: [[10, 4]], score: 0 })
  expect(handheld.shows("TOP 20")).toBe(true)
})

test("Tail Bite praises a meal above the field, and its bar runs out", () => {
  const handheld = open("tail-bite", { from: { body: row(2, 1), food: [3, 4] } })
  step(handheld)
  const bar = () => handheld.frame.crop(0, 6, 84, 1).replaceAll(".", "").length
  expect([handheld.shows("YUMMY!"), bar()]).toEqual([true, 84])
  for (let steps = 0; steps < 8; steps++) step(handheld)
  expect([handheld.shows("YUMMY!"), bar()]).toEqual([false, 70])
})

test("the bonus counts down at the top right", () => {
  const handheld = open("snake", { from: { bonus: [3, 0], food: [0, 0] } })
  expect(handheld.shows("20", "tiny")).toBe(true)
  step(handheld)
  expect(handheld.shows("19", "tiny")).toBe(true)
  for (let steps = 0; steps < 19; steps++) step(handheld)
  expect(handheld.frame.crop(60, 0, 24, 8) + cells(handheld, 3, 0, 2, 1)).not.toContain("#")
})

describe("pausing", () => {
  test.each([
    ["a step", { body: row(9, 5) }, 260],
    [
      "a crash",
      {
        body: [
          [19, 0],
          [18, 0],
        ],
      },
      380,
    ],
  ])("takes back %s that came between the two buttons", (_, from, wait) => {
    const handheld = open("tail-bite", { from: { ...from, food: [0, 8] } })
    const before = handheld.frame.toString()
    handheld.keys(`wait:${wait - 15}`).hold("up")
    handheld.keys("wait:45 down wait:2000").release("up")
    expect(handheld.trace).toHaveLength(2)
    expect(handheld.shows("Paused")).toBe(true)
    expect(handheld.keys("right wait:900").frame).toShow(before)
    expect(handheld.shows("Game over")).toBe(false)
  })

  test("Continue waits a second, and a turn made meanwhile counts", () => {
    const handheld = open("tail-bite-fast", { from: { body: row(9, 5), food: [0, 0] } })
    handheld.keys("left+right wait:300 right wait:500 down wait:400")
    expect(handheld.trace).toHaveLength(1)
    step(handheld)
    expect(handheld.trace[1].body[0]).toEqual([9, 5])
  })
})
