import { expect, test } from "vitest"
import { withCeilings } from "../../../tools/bench/ceilings"
import { busiestSky } from "../../../tools/bench/positions"
import { onVm } from "../../../tools/bench/rigs/stage"
import { isOverBudget } from "../../../tools/bench/row"
import { Tourist } from "../../../tools/bench/tour/tourist"
import { comeHome, powerOnUsed } from "../../../tools/bench/tour/walk"
import { loadBoard } from "../../../tools/boards/load"
import { powerOn, project } from "../../support/handheld"

const stage = await onVm(project, await loadBoard("pico-5110"))

function atHome() {
  const tourist = new Tourist(powerOnUsed(stage))
  comeHome(tourist)
  return tourist
}

test("a press is timed to the frame that answers it, and never to one of an animation before", () => {
  const costs = [0, 40, 80, 150, 260, 2000].map((wait) => {
    const tourist = atHome()
    tourist.press("move", "up", { hurries: true })
    tourist.rig.run(wait)
    tourist.press("open", "right")
    expect(tourist.sees("Contrast")).toBe(true)
    return tourist.timed.at(-1).ops
  })
  // What runs in the background, such as an announcement, is the only difference.
  expect(Math.min(...costs)).toBeGreaterThan(0.8 * costs.at(-1))
})

test("a press that nothing answers stops the tour", () => {
  const tourist = atHome()
  tourist.pick("Settings", { way: "up" })
  expect(() => tourist.press("move", "down", { shows: "Paused" })).toThrow(/nothing answered/)
})

test.each([
  ["Home: move", 1, false],
  ["Home: move", 1e6, true],
  ["A scene with no ceiling", 1, true],
])("%s at %d ops fails: %s", (what, measured, failed) => {
  const [row] = withCeilings([{ what, board: "pico-5110", measured, unit: "ops", isScene: true }])
  expect(isOverBudget(row)).toBe(failed)
})

test("Comet's busiest scene has 20 things moving, and music", () => {
  const handheld = powerOn({ launch: { game: "comet", state: busiestSky(), trace: true } })
  const moving = []
  handheld.on("game", ({ state }) => {
    moving.push(1 + state.slice(15, 33).filter(Boolean).length + (state.length - 33) / 7)
  })
  handheld.keys("hold:right wait:20000")
  expect(moving.length).toBeGreaterThan(590)
  expect(moving.sort((a, b) => a - b)[moving.length >> 1]).toBeGreaterThanOrEqual(20)
  expect(handheld.tones.length).toBeGreaterThan(40)
})
