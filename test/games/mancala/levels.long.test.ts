import { expect, test } from "vitest"
import { computer, GREEDY, shareWon } from "./players"

const SIDES = [0, 1]

test.each(Object.keys(GREEDY))("the fifth level wins 9 games in 10 against %s", async (name) => {
  for (const side of SIDES) {
    expect(await shareWon(computer(5), GREEDY[name], side, 60)).toBeGreaterThanOrEqual(0.9)
  }
})

test.each([2, 3, 4, 5])("level %d wins most games against the level below", async (level) => {
  let share = 0
  for (const side of SIDES) share += await shareWon(computer(level), computer(level - 1), side, 30)
  expect(share / SIDES.length).toBeGreaterThan(0.5)
})
