import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it, test } from "vitest"
import { ChipTime } from "../../../sim/host/chip-time"
import { watchFrames } from "../../../sim/host/frame-costs"
import { LiveHandheld } from "../../../sim/host/live-handheld"
import { panelTime } from "../../../tools/bench/bus-time"
import { estimate } from "../../../tools/bench/game/measure"
import { holding } from "../../../tools/bench/game/presses"
import { loadWorkMeteredVm } from "../../../tools/bench/game/work-meter"
import { riggingOf } from "../../../tools/bench/profile"
import { median } from "../../../tools/bench/row"
import { loadBoard } from "../../../tools/boards/load"
import { buildSimulator } from "../../../tools/build/program"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { loadProject } from "../../../tools/project"
import { buildPage } from "../../../tools/web/page"
import { describeInChromium, newProfile, Tab } from "../../support/browser"
import { folderWith } from "../../support/folder"
import { eventually, servePage } from "../../support/programs"

/** Its state is how many large squares it draws, and how wide a part of the screen it changes. */
const GAME = `import { Buttons, drawMap, Game, isHeld, Key, screen } from "pocket-brick"
import { ICON, ROOM_MAP, WALL } from "./assets"
let work = [0, 84]
let ticks = 0
function paintSquares(count: number): void {
  for (let i = 0; i < count; i += 1) screen.fillRect(0, 1, 84, 42, 0)
}
function draw(): void {
  paintSquares(work[0])
  screen.fillRect(0, 0, work[1], 48, ticks & 1)
  drawMap(ROOM_MAP, WALL, 0, 0)
}
function tick(held: number): void {
  ticks += 1
  if (isHeld(held, Key.Up)) work[0] = 150
}
export const game: Game = {
  id: "slow", title: "Slow", icon: ICON, help: "", frameRate: 30, buttons: Buttons.Hold, draw, tick,
  start: () => {}, load: (state) => { work = state }, save: () => work,
}`

const slowProject = () =>
  folderWith(
    { games: ["./games/slow"], stories: [], link: false, board: "pico-oled", start: "slow" },
    {
      "games/slow/game.ts": GAME,
      "games/slow/art.txt": `= icon\n#\n= wall\n${"#.#.#.#.\n".repeat(8)}`,
      "games/slow/room.tmj": JSON.stringify({
        ...{ width: 1, height: 1, tilewidth: 8, tileheight: 8 },
        layers: [{ type: "tilelayer", width: 1, height: 1, data: [0] }],
      }),
    },
  )

/** Three seconds of the simulator's program, as the page's meter sees them. */
function metered(program, panel, state, holdsBack = false) {
  const launch = { game: "slow", state }
  const live = new LiveHandheld({ vm: loadWorkMeteredVm(), program: program.bytes, launch })
  const time = new ChipTime(live, panelTime(panel), riggingOf(program.debug, /^src\/simulator\//))
  const [costs, warnings] = [[], []]
  watchFrames(
    live,
    time,
    program.debug,
    ({ ms }) => costs.push(ms),
    (text) => warnings.push(text),
  )
  time.holdsBack = holdsBack
  live.boot().run(1500)
  costs.length = 0
  live.run(3000)
  return { ms: median(costs), rate: costs.length / 3, warnings }
}

test.each(["pico-5110", "pico-oled", "pico-oled-spi", "picosystem"])(
  "the meter is within a tenth of the benchmark's estimate for the %s",
  async (id) => {
    const [project, board] = [loadProject(slowProject()), await loadBoard(id)]
    const program = await buildSimulator(project)
    const expected = (state) =>
      estimate({ project, launch: { game: "slow", state }, press: holding("right", 2500) }, board)
    for (const state of [
      [0, 21],
      [10, 84],
    ]) {
      const { ms, warnings } = metered(program, board.panel, state)
      const wanted = median((await expected(state)).framesMs)
      expect(Math.abs(ms / wanted - 1), `${state}: ${ms} for ${wanted}`).toBeLessThan(0.1)
      expect(warnings).toEqual([])
    }
  },
)

test("a slow game is warned of once, by its function, and crawls only at the chip's speed", async () => {
  const [project, board] = [loadProject(slowProject()), await loadBoard("pico-oled")]
  const { panel } = board
  const program = await buildSimulator(project)
  const [quick, held] = [false, true].map((holds) => metered(program, panel, [150, 84], holds))
  expect(quick.rate).toBe(30)
  expect(quick.warnings).toEqual([
    expect.stringMatching(/late: it takes \d+ ms of 33, .* paintSquares \(games.slow.game.ts:5\)/),
  ])
  const launch = { game: "slow", state: [150, 84] }
  const { rates } = await estimate({ project, launch, press: holding("right", 4500) }, board)
  expect(Math.abs(held.rate / median(rates) - 1)).toBeLessThan(0.1)
  expect(held.rate).toBeLessThan(20)
  expect(metered(program, panel, [0, 84], true).rate).toBe(30)
  expect(await buildPage(program)).not.toMatch(/Chip's speed|would be late|A slice ran|board-facts/)
})

describeInChromium("the meter of brick play", () => {
  it("shows the board's costs, warns, and keeps the chip's speed as a Tiled map is saved", async () => {
    const root = slowProject()
    const tab = await Tab.open(await newProfile(), await servePage(PACKAGE_ROOT, { cwd: root }))
    const meter = () => tab.page.locator("#meter").innerText()
    await eventually(meter).toMatch(
      /pico-oled\s+Frame\s+1\d\.\d of 33\.3 ms\s+Heap \d+\.\d of 64 KB\s+Room left \d+\.\d KB of code/,
    )
    await tab.page.keyboard.down("ArrowUp")
    await tab.alerts(/pico-oled: A frame would be late.* paintSquares/)
    await tab.page.keyboard.up("ArrowUp")
    await tab.click("Chip's speed")

    const map = join(root, "games/slow/room.tmj")
    const reloaded = tab.page.waitForEvent("load", { timeout: 120_000 })
    writeFileSync(map, readFileSync(map, "utf8").replace("[0]", "[1]"))
    await reloaded
    await eventually(async () => String(await tab.frame())).toMatch(/^#\.#\.#\.#\./)
    const speed = tab.page.getByRole("button", { name: "Chip's speed" })
    expect(await speed.getAttribute("aria-pressed")).toBe("true")
  })
})
