import { join } from "node:path"
import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { Key } from "../../../src/core/machine"
import { cellAt, Field, Ground, neighbour, NO_CELL } from "../../../src/games/snake/shared/field"
import { Status } from "../../../src/games/snake/shared/rules"
import { SnakeTwo } from "../../../src/games/snake/snake-two/rules"
import { FOOD_STEPS, Pace, TailBite } from "../../../src/games/snake/tail-bite/rules"
import { readMazes } from "../../../tools/released/mazes"
import { TOUR, tourBody, tourHeading } from "../../support/circuit"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { cellsOf, pointOf } from "../../../src/games/snake/shared/positions.trace"
import { tracer as tracerSnakeTwo } from "../../../src/games/snake/game.trace"
import { tracer as tracerTailBite } from "../../../src/games/snake/tail-bite.game.trace"

const mazes = readMazes(join(PACKAGE_ROOT, "src/games/snake/mazes.map.txt"))
const MODES = {
  "Tail Bite": [TailBite, tracerTailBite],
  "Snake II": [SnakeTwo, tracerSnakeTwo],
} as const
const row = (headX, length, y = 4) => Array.from({ length }, (_, i) => [headX - i, y])
const head = (rules) => pointOf(rules.snake.head)

function position(mode, fields, seed = 1) {
  const [Rules, tracer] = MODES[mode]
  const rules = new Rules()
  rules.load(tracer.stateFrom({ food: [0, 8], ...fields }, seed, [0]))
  return rules
}

function followTour(rules) {
  rules.steer(tourHeading(rules.snake.head))
  rules.step()
}

describe.each(Object.keys(MODES))("%s", (mode) => {
  test.each([
    [Key.Up, Key.Left, [5, 3], [4, 3]],
    [Key.Down, Key.Left, [5, 5], [4, 5]],
    [Key.Up, Key.Right, [5, 3], [6, 3]],
  ])("two turns within one step both happen (%d, %d)", (first, second, afterOne, afterTwo) => {
    const rules = position(mode, { body: row(5, 5) })
    rules.steer(first)
    rules.steer(second)
    rules.step()
    expect(head(rules)).toEqual(afterOne)
    rules.step()
    expect([head(rules), rules.status]).toEqual([afterTwo, Status.Moving])
  })

  test.each([1, 2, 5])(
    "straight back is ignored at length %d, and holds up no later turn",
    (length) => {
      const rules = position(mode, { body: row(5, length), heading: "right" })
      rules.steer(Key.Left)
      rules.step()
      expect(head(rules)).toEqual([6, 4])
      for (const key of [Key.Left, Key.Right, Key.Up, Key.Down]) rules.steer(key)
      rules.step()
      rules.step()
      expect(head(rules)).toEqual([6, 2])
    },
  )

  test("the head may enter the cell that the tail is leaving", () => {
    const rules = position(mode, {
      body: [
        [5, 5],
        [4, 5],
        [4, 4],
        [5, 4],
      ],
    })
    for (let lap = 0; lap < 12; lap++) {
      rules.steer((Key.Up - lap) & 3)
      rules.step()
      expect(rules.status).toBe(Status.Moving)
    }
    expect(cellsOf(rules.snake).map(pointOf)).toEqual([
      [5, 5],
      [4, 5],
      [4, 4],
      [5, 4],
    ])
  })

  test("it hesitates once before a crash, and a late turn saves it", () => {
    const coiled = {
      body: [
        [5, 5],
        [4, 5],
        [4, 4],
        [5, 4],
        [6, 4],
      ],
      heading: "up",
    }
    const [doomed, saved] = [position(mode, coiled), position(mode, coiled)]
    doomed.step()
    expect(doomed.status).toBe(Status.Hesitating)
    doomed.step()
    expect([doomed.status, head(doomed)]).toEqual([Status.Crashed, [5, 5]])

    saved.step()
    saved.steer(Key.Down)
    saved.step()
    expect([saved.status, head(saved)]).toEqual([Status.Moving, [5, 6]])
  })

  test.each([1, 2, 3])(
    "filling the field wins, with food always on a free cell (seed %d)",
    (seed) => {
      const rules = position(mode, { body: tourBody(100), food: pointOf(TOUR[100]) }, seed)
      for (let steps = 0; rules.status === Status.Moving && steps < 50_000; steps++) {
        expect(rules.field.groundAt(rules.food)).toBe(Ground.Free)
        if (rules.bonus !== NO_CELL)
          expect([rules.bonus, rules.bonus + 16]).not.toContain(rules.food)
        followTour(rules)
      }
      expect([rules.status, rules.snake.length, rules.food]).toEqual([Status.Won, 180, NO_CELL])
    },
  )
})

test("in any maze the packed field holds just the walls and a snake that a plain list would give", () => {
  const anyKeys = fc.array(fc.nat(7), { minLength: 100, maxLength: 400 })
  const matchesModel = fc.property(
    fc.integer(),
    fc.nat(mazes.length - 1),
    anyKeys,
    (seed, maze, keys) => {
      let rules = new SnakeTwo()
      rules.begin(seed, 5, maze, mazes[maze].walls)
      const walls = new Field(mazes[maze].walls)
      let body = cellsOf(rules.snake)
      for (const key of keys) {
        if (key < 4) rules.steer(key)
        const { food } = rules
        const next = neighbour(body[0], rules.snake.turn)
        const isBlocked = walls.groundAt(next) === Ground.Wall || body.slice(0, -1).includes(next)
        rules.step()
        expect(rules.status !== Status.Moving).toBe(isBlocked)
        if (rules.status === Status.Crashed) break
        if (!isBlocked) body = [next, ...(next === food ? body : body.slice(0, -1))]

        const saved = rules.save()
        rules = new SnakeTwo()
        rules.load(saved)
        expect(cellsOf(rules.snake)).toEqual(body)
        const taken = TOUR.filter((cell) => rules.field.groundAt(cell) !== Ground.Free)
        expect(taken).toEqual(TOUR.filter((cell) => body.includes(cell) || walls.groundAt(cell)))
        expect(taken).not.toContain(rules.food)
      }
    },
  )
  fc.assert(matchesModel, { seed: 3310, numRuns: 60 })
})

test("there are five mazes or none, and no free cell is out of reach or a dead end", () => {
  expect(mazes.map(({ walls }) => walls.some(Boolean))).toEqual([
    false,
    true,
    true,
    true,
    true,
    true,
  ])
  for (const { walls } of mazes) {
    const field = new Field(walls)
    const exits = (cell) =>
      [0, 1, 2, 3].map((key) => neighbour(cell, key)).filter((next) => !field.groundAt(next))
    const reached = new Set([cellAt(3, 4)])
    for (const cell of reached) for (const next of exits(cell)) reached.add(next)
    expect(reached.size).toBe(TOUR.filter((cell) => !field.groundAt(cell)).length)
    expect([...reached].filter((cell) => exits(cell).length < 2).map(pointOf)).toEqual([])
  }
})

describe("Tail Bite", () => {
  test.each([0, 1, 2, 3])("one cell waits in the middle, and sets off any way (%d)", (key) => {
    const rules = new TailBite()
    rules.begin(1, Pace.Calm)
    expect([rules.status, cellsOf(rules.snake)]).toEqual([Status.Waiting, [cellAt(10, 4)]])
    rules.steer(key)
    rules.step()
    expect(cellsOf(rules.snake)).toEqual([neighbour(cellAt(10, 4), key)])
  })

  test.each([
    [[19, 4], "right"],
    [[0, 4], "left"],
    [[7, 0], "up"],
    [[7, 8], "down"],
    [[0, 0], "up"],
  ])("the wall at %j ends the game", (cell, heading) => {
    const rules = position("Tail Bite", { body: [cell], heading })
    rules.step()
    rules.step()
    expect(rules.status).toBe(Status.Crashed)
  })

  test("food gives 10 points and one segment", () => {
    const rules = position("Tail Bite", { body: row(5, 1), food: [6, 4] })
    rules.step()
    expect([rules.score, cellsOf(rules.snake).map(pointOf)]).toEqual([10, row(6, 2)])
  })

  test.each([
    [1, 100, 280],
    [2, 99, 277],
    [21, 80, 224],
    [41, 60, 168],
    [170, 60, 168],
  ])("at length %d a step takes %d ms when Fast and %d when Calm", (length, fast, calm) => {
    const rules = position("Tail Bite", { body: tourBody(length), food: pointOf(TOUR[175]) })
    expect(rules.stepMs()).toBe(calm)
    rules.speed = Pace.Fast
    expect(rules.stepMs()).toBe(fast)
  })

  test("uneaten food moves elsewhere", () => {
    const rules = position("Tail Bite", { body: tourBody(4), food: pointOf(TOUR[120]) })
    for (let step = 1; step < FOOD_STEPS; step++) followTour(rules)
    expect(rules.food).toBe(TOUR[120])
    followTour(rules)
    expect(rules.food).not.toBe(TOUR[120])
    expect([rules.score, rules.countdown, rules.field.groundAt(TOUR[120])]).toEqual([
      0,
      FOOD_STEPS,
      Ground.Free,
    ])
  })
})

describe("Snake II", () => {
  test("each level has its pace, and food scores the level", () => {
    const games = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) =>
      position("Snake II", { level, food: [10, 4] }),
    )
    expect(games.map((rules) => rules.stepMs())).toEqual([
      658, 478, 378, 298, 228, 178, 138, 108, 88,
    ])
    for (const rules of games) rules.step()
    expect(games.map((rules) => [rules.score, rules.snake.length])).toEqual(
      games.map((_, i) => [i + 1, 8]),
    )
  })

  test.each([
    [[19, 4], "right", [0, 4]],
    [[0, 4], "left", [19, 4]],
    [[7, 0], "up", [7, 8]],
    [[7, 8], "down", [7, 0]],
  ])("the edge at %j wraps", (cell, heading, after) => {
    const rules = position("Snake II", { body: [cell], heading })
    rules.step()
    expect(head(rules)).toEqual(after)
  })

  test("a bonus comes after 5 foods, then every 5 to 7, and stays 20 steps", () => {
    const gaps = new Set()
    for (let seed = 0; seed < 10; seed++) {
      const rules = position("Snake II", { body: tourBody(7) }, seed)
      const lengths = []
      while (rules.snake.length < 30) {
        const { countdown, bonus } = rules
        followTour(rules)
        if (bonus !== NO_CELL && rules.bonus !== NO_CELL)
          expect(rules.countdown).toBe(countdown - 1)
        if (rules.countdown === 0) expect(rules.bonus).toBe(NO_CELL)
        if (bonus === NO_CELL && rules.bonus !== NO_CELL)
          lengths.push(rules.snake.length + rules.countdown - 20)
      }
      expect(lengths[0]).toBe(7 + 5)
      lengths.slice(1).forEach((length, i) => gaps.add(length - lengths[i]))
    }
    expect([...gaps].sort()).toEqual([5, 6, 7])
  })

  test.each([
    [[8, 4], 2, 18],
    [[6, 4], 0, 20],
  ])("a bonus at %j scores 5 × (level + 1) + 2 × steps left", (bonus, before, left) => {
    const rules = position("Snake II", { body: row(5, 4), level: 3, bonus })
    for (let step = 0; step <= before; step++) rules.step()
    expect([rules.score, rules.bonus, rules.snake.length]).toEqual([20 + 2 * left, NO_CELL, 4])
  })
})
