import { describe, expect, test } from "vitest"
import { Ending } from "../../../src/core/link"
import { Key } from "../../../src/core/machine"
import { Duel, DUEL_STEP_MS } from "../../../src/games/snake/duel/rules"
import { cellAt, COLUMNS, ROWS } from "../../../src/games/snake/shared/field"
import { rivalMove } from "../../../src/games/snake/duel/rival-rules"
import { duelAt } from "../../../src/games/snake/duel.game.trace"
import { cellsOf, pointOf } from "../../../src/games/snake/shared/positions.trace"
import { carefulMove, greedyMove } from "../../support/duel-players"

const { Up, Right, Down, Left } = Key
const CELLS = Array.from({ length: COLUMNS * ROWS }, (_, i) =>
  cellAt(i % COLUMNS, (i / COLUMNS) | 0),
)

/** Bodies are written "x,y x,y", from head to tail. */
const body = (text: string) => text.split(" ").map((point) => point.split(",").map(Number))
const at = (first: string, second: string, food = [19, 8]) =>
  duelAt({ snakes: [body(first), body(second)], food }, 1)

function expectSoundField(duel: Duel) {
  const cells = duel.snakes.flatMap(cellsOf)
  expect(CELLS.filter((cell) => duel.field.groundAt(cell)).sort()).toEqual(cells.toSorted())
  expect(duel.snakes.map((snake) => cellsOf(snake)[0])).toEqual(duel.snakes.map(({ head }) => head))
  expect(cells).not.toContain(duel.food)
}

describe.each([
  ["one cell at once", "4,4 3,4", "6,4 7,4", Right, Left, Ending.Draw],
  ["face to face", "4,4 3,4", "5,4 6,4", Right, Left, Ending.Draw],
  ["two walls", "4,0 4,1", "9,8 9,7", Up, Down, Ending.Draw],
  ["a wall", "0,4 1,4", "9,4 9,5", Left, Up, Ending.SecondWon],
  ["the rival's side", "4,4 3,4", "5,3 5,4 5,5", Right, Up, Ending.SecondWon],
  ["its own body", "4,4 4,5 5,5 5,4 5,3", "9,4 9,5", Right, Up, Ending.SecondWon],
  ["the tail of a rival that eats", "16,8 15,8", "18,8 17,8", Right, Right, Ending.SecondWon],
  ["the rival's leaving tail", "4,4 3,4", "5,3 5,4", Right, Up, Ending.None],
  ["its own leaving tail", "4,4 4,5 5,5 5,4", "9,4 9,5", Right, Up, Ending.None],
  ["each other's tails", "4,4 4,5 4,6", "5,6 5,5 5,4", Right, Left, Ending.None],
  ["its own neck, which is ignored", "4,4 3,4", "9,4 9,5", Left, 200, Ending.None],
])("a snake that heads for %s", (_, first, second, firstMove, secondMove, ending) => {
  test("ends the round as it should", () => {
    const duel = at(first, second)
    duel.step(firstMove, secondMove)
    expect(duel.ending).toBe(ending)
    expectSoundField(duel)
  })

  test("fares the same on the other side", () => {
    const duel = at(second, first)
    duel.step(secondMove, firstMove)
    expect(duel.ending).toBe(ending === Ending.SecondWon ? Ending.FirstWon : ending)
    expectSoundField(duel)
  })
})

test("a team shares its score, and nobody wins a crash", () => {
  const duel = at("1,4 2,4", "9,4 9,5", [9, 3])
  duel.isTeam = true
  duel.step(Left, Up)
  expect([duel.score, duel.snakes[0].length, duel.snakes[1].length]).toEqual([10, 2, 3])
  expect(duel.stepMs()).toBeGreaterThan(DUEL_STEP_MS)
  duel.step(Left, Up)
  expect(duel.ending).toBe(Ending.Draw)
})

test("eating the last free cell ends the round", () => {
  const path = CELLS.map(pointOf).map(([x, y]) => [y % 2 ? COLUMNS - 1 - x : x, y])
  const ring = body("18,8 19,8 19,7 18,7")
  const rest = path.slice(0, 140)
  for (let x = 17; x >= 0; x--)
    rest.push(
      ...(x % 2
        ? [
            [x, 7],
            [x, 8],
          ]
        : [
            [x, 8],
            [x, 7],
          ]),
    )
  // The long snake steps from row 6 to row 7 at the right, so its first 140 cells stop short there.
  rest.splice(120, 20, ...path.slice(120, 138))
  const duel = duelAt({ snakes: [rest.slice(0, -1).toReversed(), ring], food: [0, 7] }, 1)
  for (const x of [18, 19]) duel.field.setGround(cellAt(x, 6), 1)
  duel.step(Up, Up)
  expect([duel.crashed, duel.score, duel.ending]).toEqual([0, 10, Ending.Draw])
})

describe("the computer", () => {
  function playRounds(playerMove) {
    const wins = [0, 0, 0]
    const lengths = []
    for (let seed = 0; seed < 100; seed++) {
      const duel = new Duel(seed, false)
      let steps = 0
      for (; duel.ending === Ending.None; steps++) {
        duel.step(playerMove(duel, 0), rivalMove(duel))
        if (seed < 10) expectSoundField(duel)
      }
      wins[duel.ending]++
      lengths.push(steps)
    }
    return { wins, medianSteps: lengths.sort((a, b) => a - b)[50] }
  }

  test("is a match for a player who only chases food", () => {
    const { wins, medianSteps } = playRounds(greedyMove)
    expect(wins[1]).toBeGreaterThan(35)
    expect(medianSteps).toBeGreaterThan(40)
  })

  test("loses most rounds to a player who looks ahead, but not all", () => {
    const { wins } = playRounds(carefulMove)
    expect(wins[0]).toBeGreaterThan(60)
    expect(wins[1]).toBeGreaterThan(10)
  })
})
