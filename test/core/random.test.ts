import { expect, test } from "vitest"
import { Random } from "../../src/core/random"

const draw = (random, count, limit) => Array.from({ length: count }, () => random.below(limit))

test("a saved state carries on with the same numbers", () => {
  const first = new Random(7)
  draw(first, 5, 100)
  const second = new Random(first.state)
  expect(draw(second, 20, 100)).toEqual(draw(first, 20, 100))
})

test("every value below the limit comes about equally often", () => {
  const counts = Array(9).fill(0)
  for (const value of draw(new Random(-3), 90_000, 9)) counts[value]++
  expect(counts).toHaveLength(9)
  for (const count of counts) expect(Math.abs(count - 10_000)).toBeLessThan(400)
})
