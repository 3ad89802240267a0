import { describe, expect, test } from "vitest"
import { Outcome } from "../../../src/core/contract"
import { Key } from "../../../src/core/machine"
import { Random } from "../../../src/core/random"
import { choosePlace } from "../../../src/games/pairs/computer-rules"
import { tracer, tracerForTwo } from "../../../src/games/pairs/game.trace"
import {
  begin,
  Face,
  Mode,
  moveCursor,
  step,
  Table,
  turnCard,
} from "../../../src/games/pairs/rules"

const CARDS = [0, 1, 2, 0, 1, 2]
const lineOf = (table) => tracer.describe(table.toState(), 0)
const tracerOf = (mode) => (mode === Mode.ForTwo ? tracerForTwo : tracer)
const at = (mode, position = {}) =>
  new Table(tracerOf(mode).stateFrom({ cards: CARDS, ...position }, 1, [mode]))

function turn(table, ...places) {
  for (const place of places) {
    table.cursor = place
    turnCard(table)
  }
  return table
}

function wait(table, ticks) {
  for (let tick = 0; tick < ticks && !table.outcome; tick++) step(table)
  return table
}

/** Turns every pair of a board without a miss, and waits for the next board. */
function clear(table) {
  const { cards } = table
  for (let card = 0; card < cards.length; card++) turn(table, cards.indexOf(card))
  return wait(table, 33)
}

describe.each([Mode.Calm, Mode.Fuse, Mode.ForTwo])("in mode %d", (mode) => {
  test("a match stays, and a miss turns back after a look", () => {
    const table = wait(turn(at(mode), 0, 3), 20)
    expect(lineOf(table)).toMatchObject({ matched: [0, 3], showing: [], tries: 1 })
    expect(lineOf(wait(turn(table, 1, 2), 20)).showing).toEqual([1, 2])
    expect(lineOf(wait(table, 10))).toMatchObject({ matched: [0, 3], showing: [], tries: 2 })
    expect(table.frames).toEqual(table.faces)
  })

  test("the same card turned twice is no match, nor can a matched card be turned", () => {
    const table = wait(turn(at(mode, { matched: [1, 4] }), 0, 0, 1), 40)
    expect(lineOf(table)).toMatchObject({ matched: [1, 4], showing: [0], tries: 0 })
  })

  test("any state is saved whole, and any trace line is a position", () => {
    const [table, random] = [begin(7, mode, 0), new Random(mode)]
    for (let move = 0; move < 400 && table.faces.includes(Face.Down); move++) {
      const line = lineOf(table)
      expect(new Table(table.toState()).toState()).toEqual(table.toState())
      expect(tracer.describe(tracerOf(mode).stateFrom(line, 1, [mode]), 0)).toEqual(line)
      wait(turn(table, random.below(table.cards.length)), random.below(12))
    }
  })
})

test("alone, a third card turns the two back first", () => {
  expect(lineOf(turn(at(Mode.Calm), 0, 1, 3))).toMatchObject({
    matched: [],
    showing: [3],
    tries: 1,
  })
  expect(lineOf(turn(at(Mode.Calm), 0, 1, 1))).toMatchObject({ matched: [], showing: [1] })
  expect(lineOf(turn(at(Mode.Calm), 0, 3, 1))).toMatchObject({ matched: [0, 3], showing: [1] })
})

test("for two, a third card waits until the two have turned back and the turn has passed", () => {
  const table = turn(at(Mode.ForTwo), 0, 1, 3)
  expect(lineOf(table)).toMatchObject({ showing: [0, 1], turn: 1 })
  expect(lineOf(turn(wait(table, 24), 3))).toMatchObject({ showing: [3], turn: 2, pairs: [0, 0] })
})

test("for two, a match gives another turn, and the most pairs wins", () => {
  expect(lineOf(wait(turn(at(Mode.ForTwo), 0, 3), 20))).toMatchObject({ turn: 1, pairs: [1, 0] })
  const endOf = (pairs) =>
    wait(turn(at(Mode.ForTwo, { matched: [1, 2, 4, 5], pairs }), 0, 3), 40).outcome
  expect([endOf([2, 0]), endOf([0, 2]), endOf([0, 1])]).toEqual([
    Outcome.FirstWon,
    Outcome.SecondWon,
    Outcome.Draw,
  ])
})

test("the boards grow, each has every picture twice, and the fifth wins", () => {
  const table = begin(3, Mode.Calm, 0)
  for (const count of [6, 8, 12, 16, 20]) {
    expect([...table.cards].sort((a, b) => a - b)).toEqual([...Array(count).keys()])
    expect(table.outcome).toBe(Outcome.Playing)
    clear(table)
  }
  expect(table.outcome).toBe(Outcome.Won)
  // 31 pairs, each with two tries to spare.
  expect(table.scores[0]).toBe(31 * (10 + 2 * 5))
})

test("any card is as likely as another in any place", () => {
  const counts = Array(36).fill(0)
  for (let seed = 0; seed < 3000; seed++) {
    begin(seed, Mode.Calm, 0).cards.forEach((card, place) => counts[card * 6 + place]++)
  }
  for (const count of counts) expect(Math.abs(count - 500)).toBeLessThan(80)
})

test("a calm game waits for ever, and many tries cost only the bonus", () => {
  const table = wait(at(Mode.Calm, { tries: 50 }), 5000)
  expect(step(table)).toBe(false)
  expect(lineOf(clear(table))).toMatchObject({ score: 30, tries: 0 })
})

test("the fuse ends the game, shows the cards, and takes no more presses", () => {
  const table = wait(turn(at(Mode.Fuse, { seconds: 1 }), 0, 1), 20)
  expect(table.faces).not.toContain(Face.Down)
  expect(wait(turn(table, 0, 3), 60)).toMatchObject({ outcome: Outcome.Lost, scores: [0, 0] })
})

test("the last pair counts if it is turned in the fuse's last tick", () => {
  const table = wait(at(Mode.Fuse, { seconds: 1, matched: [1, 2, 4, 5] }), 19)
  expect(wait(turn(table, 0, 3), 40)).toMatchObject({ level: 1, scores: [11, 0] })
})

test("the cursor goes on from row to row, and comes round", () => {
  const after = (cursor, key) => {
    const table = at(Mode.Calm, { cursor })
    moveCursor(table, key)
    return table.cursor
  }
  expect([after(2, Key.Right), after(5, Key.Right), after(0, Key.Left)]).toEqual([3, 0, 5])
  expect([after(1, Key.Down), after(4, Key.Down)]).toEqual([4, 1])
})

test("the computer finishes any board, uses what it noticed, and does not peep", () => {
  let [tries, firstTriesFound] = [0, 0]
  for (let seed = 0; seed < 200; seed++) {
    const table = begin(seed, Mode.ForTwo, 0)
    while (!table.outcome) {
      for (let card = 0; card < 2; card++) {
        const place = choosePlace(table)
        expect(table.faces[place]).toBe(Face.Down)
        turn(table, place)
      }
      while (step(table) && !table.outcome);
      if (table.tries === 1) firstTriesFound += table.scores[0]
    }
    tries += table.tries
  }
  // By chance the first try finds a pair once in 19. With no memory a board takes 100 tries.
  expect(firstTriesFound).toBeLessThan(25)
  expect(tries / 200).toBeLessThan(25)
})

test.each([
  [{ cards: [0, 0] }, "a list of 6 or 8 or 12 or 16 or 20 cards"],
  [{ cards: [0, 0, 0, 1, 1, 2] }, "each picture twice"],
  [{ matched: [0] }, "not its partner"],
  [{ matched: 0 }, "a list of places"],
  [{ showing: [1, 1] }, "at most two different cards"],
  [{ showing: [0, 1, 2] }, "at most two different cards"],
  [{ cursor: 6 }, "from 0 to 5"],
  [{ seconds: 5 }, 'no field "seconds"'],
])("--from refuses %j", (position, message) => {
  expect(() => at(Mode.Calm, position)).toThrow(message)
})
