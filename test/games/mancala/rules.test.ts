import { describe, expect, test } from "vitest"
import { Random } from "../../../src/core/random"
import { choosePit, MOST_WORK, WORK_A_BREATH } from "../../../src/games/mancala/computer-rules"
import { tracer } from "../../../src/games/mancala/game.trace"
import { Hand, Pose, Task } from "../../../src/games/mancala/hand-rules"
import { isOver, newBoard, sow, TURN } from "../../../src/games/mancala/rules"
import { choices, play } from "./oracle"
import { anyPit, computer, newcomer, seenFrom, shareWon } from "./players"

/** Two rows of six pits and a store, and the side to move. */
const boardOf = (rows: string, turn = 0) => [...rows.match(/\d+/g).map(Number), turn]

/** Every position of games played at random, half of them from seeds that were scattered. */
function* positions(games: number) {
  for (let seed = 0; seed < games; seed++) {
    const random = new Random(seed)
    const board = newBoard(seed & 1)
    for (let heaps = seed & 2 ? 6 : 0; heaps; heaps--) {
      const [from, to] = [1 + random.below(5) + 7 * random.below(2), 7 * random.below(2)]
      board[to] += board[from]
      board[from] = 0
    }
    while (!isOver(board)) {
      yield board.slice()
      sow(board, anyPit(board, random) as number)
    }
  }
}

test.each([
  ["sows anticlockwise", "4 4 4 4 4 4 0 | 4 4 4 4 4 4 0", 5, "4 4 4 4 4 0 1 | 5 5 5 4 4 4 0", 1],
  ["gives another move", "4 4 4 4 4 4 0 | 4 4 4 4 4 4 0", 2, "4 4 0 5 5 5 1 | 4 4 4 4 4 4 0", 0],
  [
    "passes the rival's store",
    "1 0 0 0 0 8 9 | 5 5 5 5 5 5 0",
    5,
    "2 0 0 0 0 0 10 | 6 6 6 6 6 6 0",
    1,
  ],
  ["captures", "1 0 3 0 0 0 20 | 2 0 0 0 7 0 15", 0, "0 0 3 0 0 0 28 | 2 0 0 0 0 0 15", 1],
  [
    "takes nothing from an empty pit",
    "1 0 3 0 0 0 20 | 9 0 0 0 0 0 15",
    0,
    "0 1 3 0 0 0 20 | 9 0 0 0 0 0 15",
    1,
  ],
  [
    "captures only at home",
    "3 0 0 0 0 2 20 | 0 8 0 0 0 0 15",
    5,
    "3 0 0 0 0 0 21 | 1 8 0 0 0 0 15",
    1,
  ],
  [
    "captures after a lap of 13",
    "13 0 0 0 0 0 15 | 0 0 0 0 0 5 15",
    0,
    "0 1 1 1 1 1 23 | 1 1 1 1 1 0 15",
    1,
  ],
  [
    "sows the emptied pit",
    "14 1 0 0 0 0 13 | 0 0 0 0 0 5 15",
    0,
    "1 3 1 1 1 1 14 | 1 1 1 1 1 6 15",
    1,
  ],
  [
    "ends with the rival's seeds left",
    "0 0 0 0 0 1 20 | 3 0 4 0 0 0 20",
    5,
    "0 0 0 0 0 0 21 | 0 0 0 0 0 0 27",
    0,
  ],
  ["ends by a capture", "1 0 3 0 0 0 20 | 0 0 0 0 4 0 20", 0, "0 0 0 0 0 0 28 | 0 0 0 0 0 0 20", 1],
  [
    "ends by a capture with the last seed",
    "1 0 0 0 0 0 20 | 5 0 0 0 2 0 20",
    0,
    "0 0 0 0 0 0 23 | 0 0 0 0 0 0 25",
    1,
  ],
])("a move %s", (_, before, pit, after, turn) => {
  const board = boardOf(before)
  sow(board, pit)
  expect(board).toEqual(boardOf(after, turn))
})

test("every move of 200 games agrees with the oracle", () => {
  const met = { again: 0, captures: 0, ends: 0, laps: 0 }
  for (const before of positions(200)) {
    const [side, seen] = [before[TURN], seenFrom(before)]
    for (const pit of choices(seen)) {
      const board = before.slice()
      sow(board, pit)
      const { mover, rival, ...events } = play(seen, pit)
      const got = JSON.stringify([seenFrom(board, side), board[TURN] === side, isOver(board)])
      const wanted = JSON.stringify([{ mover, rival }, events.again, events.ends])
      if (got !== wanted) expect(got, `pit ${pit} of ${before}`).toBe(wanted)
      for (const event in events) met[event] += events[event]
    }
  }
  for (const event in met) expect(met[event], event).toBeGreaterThan(150)
})

test("the hand sows one seed at a time, and ends with the board that the rules give", () => {
  for (const board of positions(30)) {
    const seen = seenFrom(board)
    for (const pit of choices(seen)) {
      const hand = new Hand(board.slice())
      hand.playPit(pit)
      let sown = 0
      for (let frames = 0; hand.task >= Task.Sowing && frames < 200; frames++) {
        if (hand.task === Task.Sowing && hand.pose === Pose.Closed) sown++
        hand.moveOn()
      }
      const task = play(seen, pit).again ? Task.GoingAgain : Task.Choosing
      expect(`${hand.shown} ${sown} ${hand.task}`).toBe(
        `${hand.board} ${seen.mover.pits[pit]} ${task}`,
      )
    }
  }
})

test.each([
  ["1 0 0 0 0 0 14 | 0 0 1 13 5 2 12", 0, [1, 11], [9, 10, 12]],
  ["0 0 1 13 5 2 12 | 1 0 0 0 0 0 14", 1, [8, 4], [2, 3, 5]],
])("in %s, the hand captures before it gathers the last seeds", (rows, turn, taken, left) => {
  const hand = new Hand(boardOf(rows, turn))
  const emptied = { [Task.Capturing]: [], [Task.Gathering]: [] }
  for (hand.playPit(0); hand.task >= Task.Sowing; hand.moveOn()) {
    if (hand.hole % 7 < 6) emptied[hand.task]?.push(hand.hole)
  }
  expect(Object.values(emptied)).toEqual([taken, left])
})

describe("the computer", () => {
  test("plays a pit that has seeds, within its count of work, and leaves the board alone", async () => {
    for (const [seed, board] of [...positions(4)].entries()) {
      const before = board.slice()
      let breaths = 0
      const pit = await choosePit(board, seed % 5, seed, async () => void breaths++)
      expect(choices(seenFrom(board))).toContain(pit)
      expect(breaths).toBeLessThanOrEqual(MOST_WORK / WORK_A_BREATH + 1)
      expect(board).toEqual(before)
    }
  })

  test("at the first level loses to a newcomer, from either side", async () => {
    for (const side of [0, 1]) {
      expect(await shareWon(newcomer, computer(1), side, 100)).toBeGreaterThan(0.7)
    }
  })
})

test.each([
  [{ pits: [4, 4] }, '"pits" must be a list of 14'],
  [{ pits: Array(14).fill(4) }, "must add up to 48 seeds, not 56"],
  [{ turn: 0 }, '"turn" must be a whole number from 1 to 2'],
  [{ cursor: 6 }, '"cursor" must be a whole number from 0 to 5'],
  [{ board: [] }, 'no field "board"'],
])("--from refuses %j", (position, message) => {
  expect(() => tracer.stateFrom(position, 1, [])).toThrow(message)
})
