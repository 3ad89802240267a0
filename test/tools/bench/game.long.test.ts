import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { warnOfLongSlices } from "../../../sim/host/slices"
import { gameRows } from "../../../tools/bench/game/command"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { withGame } from "../../support/custom-program"
import { project, TestHandheld } from "../../support/handheld"

const REPLAY = join(PACKAGE_ROOT, "test/fixtures/released/replays/snake.replay.json")

async function figures(options) {
  const rows = await gameRows(project, { board: "pico-5110", ...options })
  return Object.fromEntries(rows.map(({ what, measured }) => [what.trim(), measured]))
}

test("a game is played by keys, and its menus are not counted as frames", async () => {
  const comet = await figures({ game: "comet", keys: "wait:3000 pause wait:2000" })
  expect(comet["Frames played"]).toBeCloseTo(88, -1)
  expect(comet["Frame rate to expect, slowest second"]).toBe(30)
  expect(comet["Ops a frame, median"]).toBeGreaterThan(500)
  expect(Object.keys(comet).join()).toContain("src/games/comet/view.ts")
})

test("random pressing starts a game again each time that it ends", async () => {
  // One game of Tail Bite that is steered at random is over in a few seconds.
  expect((await figures({ game: "tail-bite" }))["Frames played"]).toBeGreaterThan(60)
})

test("a replay names its own game", async () => {
  const snake = await figures({ replay: REPLAY })
  const moves = readFileSync(REPLAY.replace("replay.json", "moves.txt"), "utf8")
  expect(snake["Frames played"]).toBeGreaterThanOrEqual(moves.match(/^tick/gm).length)
  expect(Object.keys(snake).join()).toContain("src/games/snake/")
})

test.each([
  [{ game: "pong" }, /"pong" is not built in. Use one of tail-bite, snake/],
  [{ game: "comet", replay: REPLAY }, /is a replay of "snake"/],
  [{ game: "comet", frameRate: "0" }, /--frame-rate: "0" will not do/],
  [{ game: "comet", keys: "jump" }, /"jump", is no key/],
])("%j is refused", (options, reason) => expect(figures(options)).rejects.toThrow(reason))

test("a slice over budget is told once, with the function to blame", async () => {
  const program = await withGame(`import { Game } from "pocket-brick"
    function think(): void {
      for (let i = 0; i < 1000; i += 1) {}
    }
    const idle = (): void => {}
    export const game: Game = {
      id: "extra", title: "Extra", icon: hex\`010100\`, help: "", start: idle, load: idle, press: think,
      save: (): number[] => [], draw: idle,
    }`)
  const handheld = new TestHandheld({ program, launch: { game: "extra" } })
  const warnings = []
  warnOfLongSlices(handheld, program.debug, (text) => warnings.push(text))
  handheld.boot().keys("wait:500")
  expect(warnings).toEqual([])
  handheld.keys("up up")
  expect(warnings).toEqual([expect.stringContaining("think (src/games/extra/game.ts:2)")])
})
