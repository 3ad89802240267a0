import { describe, expect, test } from "vitest"
import { boardOnEsp32Loop } from "../../../tools/boards/build"
import { loadBoard } from "../../../tools/boards/load"
import { launchOf } from "../../../tools/run/modes"
import { project } from "../../support/handheld"

// These times are counted from ops and bytes, and do not depend on the desktop's speed.

async function inStory(id: string, oled = undefined) {
  const launch = launchOf(project, "dragon", 1)
  const handheld = await boardOnEsp32Loop(project, await loadBoard(id), { oled, launch })
  handheld.boot().run(500)
  return handheld
}

test("an idle loop turns every 10 ms, and misses a tap that falls between two turns", async () => {
  const handheld = await inStory("esp32-5110")
  const turns = []
  handheld.on("yielded", () => turns.push(handheld.clock.now))
  handheld.run(1000)
  const gaps = turns.slice(1).map((at, index) => Math.round(at - turns[index]))
  expect(gaps.toSorted((a, b) => a - b)[gaps.length >> 1]).toBe(10)

  const bytes = handheld.busBytes
  handheld.run(13 - (handheld.clock.now % 10))
  handheld.hold("right")
  handheld.run(3)
  handheld.release("right")
  handheld.run(200)
  expect(handheld.busBytes).toBe(bytes)
})

describe.each([
  ["esp32-5110", undefined, 2 * 50],
  ["esp32c3-oled", { controller: "sh1106" }, 2 * 66],
])("%s with %j", (id, oled, budgetMs) => {
  test(`answers every 20 ms tap in a story, choices included, within ${budgetMs} ms`, async () => {
    const handheld = await inStory(id, oled)
    for (let tap = 0; tap < 30; tap++) {
      const pressedAt = handheld.clock.now
      handheld.hold("right")
      handheld.run(20)
      handheld.release("right")
      handheld.run(701.3)
      expect(handheld.shownAt).toBeGreaterThan(pressedAt)
      expect(handheld.shownAt - pressedAt).toBeLessThanOrEqual(budgetMs)
    }
  })
})
