import { expect, test } from "vitest"
import { formatRows, isOverBudget } from "../../../tools/bench/row"

test.each([
  [{ measured: 800, budget: 800 }, false],
  [{ measured: 801, budget: 800 }, true],
  [{ measured: 19, budget: 20, atLeast: true }, true],
  [{ measured: NaN, budget: 800 }, true],
  [{ measured: 1e9 }, false],
])("%j is over budget: %s", (row, over) => expect(isOverBudget(row)).toBe(over))

test.each([
  [800, "ops", false],
  [801, "ops  MISSED", true],
  [NaN, "ops  MISSED", true],
])("%d against a budget of 800 reads %j", (measured, verdict, failed) => {
  const row = { what: "Step", board: "any", measured, unit: "ops", budget: 800 }
  expect(formatRows([row]).split(" 800  ").at(-1)).toBe(verdict)
  expect(isOverBudget(row)).toBe(failed)
})

test.each([
  [20, "Slide any 25 ≥ 20 frames/s"],
  [undefined, "Slide any 25 frames/s"],
])("a figure that must reach %s reads %j", (budget, line) => {
  const row = { what: "Slide", board: "any", measured: 25, unit: "frames/s", budget, atLeast: true }
  expect(formatRows([row]).split("\n")[1].replace(/ +/g, " ")).toBe(line)
})
