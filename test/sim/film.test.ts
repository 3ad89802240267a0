import { expect, it } from "vitest"
import { Film } from "../../sim/replays/film"
import { atHome } from "../support/handheld"

it("keeps a limited film within its limit, and its stills short", () => {
  const handheld = atHome().pick("Snake II")
  const film = new Film(handheld, 30_000)
  const times = () => film.shots().map(({ ms }) => ms)
  const total = () => times().reduce((sum, ms) => sum + ms)
  handheld.keys("down wait:45000 up wait:100").pick("New game").keys("wait:8000 pause wait:45000")
  expect([times()[0] <= 1000, times().at(-1), total() > 8000]).toEqual([true, 1000, true])
  expect(Math.max(...times())).toBeLessThanOrEqual(3000)

  handheld.keys("left wait:40000")
  expect(total()).toBeGreaterThan(29_000)
  expect(total()).toBeLessThanOrEqual(30_000)
})
