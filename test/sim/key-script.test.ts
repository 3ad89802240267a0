import { expect, it } from "vitest"
import { checkHolds, parseKeys } from "../../sim/host/key-script"
import { open } from "../support/handheld"

it.each([
  ["hold:left wait:800 release:left", "0 +left, 800 -left"],
  ["HOLD:left+up right release:up", "0 +left,up, 0 +right, 30 -right, 60 -up"],
  ["hold:left wait:99 release:left hold:right", "0 +left, 99 -left, 99 +right"],
  ["hold:up release:up up", "0 +up, 30 -up, 60 +up, 90 -up"],
])("%j moves the buttons at these times", (script, expected) => {
  const handheld = open("2048")
  const start = handheld.clock.now
  const moves = []
  handheld.on("buttons", ({ buttons, down }) =>
    moves.push(`${handheld.clock.now - start} ${down ? "+" : "-"}${buttons}`),
  )
  handheld.keys(script)
  expect(moves.join(", ")).toBe(expected)
})

it.each([
  ["hold:", "is no key"],
  ["hold:fire", "is no key"],
  ["3:hold:up", "not there"],
  ["up release:up", "word 2 releases up, which is not held"],
  ["2:hold:up release:up", "word 2 releases up"],
  ["hold:up wait:5 up", "word 3 presses up, which is held"],
])("%j is refused", (script, cause) => {
  expect(() => checkHolds(parseKeys(script, 2))).toThrow(cause)
})
