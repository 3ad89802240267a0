import fc from "fast-check"
import { expect, test } from "vitest"
import { packNumbers, unpackNumbers } from "../../src/core/numbers"

test("any 32-bit integers come back as they went in", () => {
  const roundTrip = fc.property(fc.array(fc.integer()), (numbers) => {
    expect(unpackNumbers(packNumbers(numbers))).toEqual(numbers)
  })
  fc.assert(roundTrip, { seed: 1 })
})

test.each([
  [0, "00"],
  [-1, "01"],
  [63, "7e"],
  [64, "8001"],
  [2 ** 31 - 1, "feffffff0f"],
  [-(2 ** 31), "ffffffff0f"],
])("%d is stored as %s", (number, hex) => {
  expect(packNumbers([number]).toString("hex")).toBe(hex)
})
