import { expect, it } from "vitest"
import { AxesDPad } from "../../../sim/web/d-pad"

/** What is held after each reading of one axis. */
function heldAfter(axis, readings, mapping = "") {
  const dPad = new AxesDPad()
  return readings.map((value) => {
    const axes = Object.assign(Array(10).fill(0), { [axis]: value })
    return dPad.held({ mapping, axes } as never).join("+")
  })
}

it("reads axes 6 and 7", () => {
  expect(heldAfter(6, [1, 0, -1, 0.004])).toEqual(["right", "", "left", ""])
  expect(heldAfter(7, [0, -1, 1])).toEqual(["", "up", "down"])
})

it("reads a hat's eight positions, and each way that it rests", () => {
  const readings = [0, -1, -0.71429, -0.42857, -0.14286, 0.14286, 0.42857, 0.71429, 1]
  expect(heldAfter(9, readings).join(" ")).toBe(
    " up up+right right down+right down down+left left up+left",
  )
  expect(heldAfter(9, [1.28571, 3.28571, -1])).toEqual(["", "", "up"])
})

it.each([6, 7, 9])("is not steered by a trigger on axis %i", (axis) => {
  expect(heldAfter(axis, [-1, -1, -0.85, 1, 0, -1]).join("")).toBe("")
})

it("leaves the further axes of a standard gamepad alone", () => {
  expect(heldAfter(6, [0, 1], "standard")).toEqual(["", ""])
})
