import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { estimate } from "../../../tools/bench/game/measure"
import { holding } from "../../../tools/bench/game/presses"
import { median } from "../../../tools/bench/row"
import { loadBoard } from "../../../tools/boards/load"
import { scratchFolder } from "../../support/brick"
import { project } from "../../support/handheld"

/** Its state is its work: turns of a loop in each tick and drawing, and the size of 60 squares. */
const GAME = `import { Game, screen } from "pocket-brick"
let work: number[]
function spin(turns: number): void {
  for (let i = 0; i < turns; i += 1) {}
}
function draw(): void {
  spin(work[1])
  for (let i = 0; i < 60; i += 1) screen.fillRect(0, 1, 2 * work[2], work[2], 1)
}
function load(state: number[]): void {
  work = state
}
export const game: Game = {
  id: "extra", title: "Extra", icon: hex\`010100\`, help: "", frameRate: 30, start: (): void => {}, load,
  tick: (): void => spin(work[0]), save: (): number[] => work, draw,
}`

const board = await loadBoard("pico-5110")

async function expected(...state: number[]) {
  const folder = scratchFolder()
  writeFileSync(join(folder, "game.ts"), GAME)
  const games = new Map([["extra", { folder, staged: "games/extra", entry: "game" }]])
  const { rates, framesMs } = await estimate(
    {
      project: { ...project, games, stories: [], link: false },
      launch: { game: "extra", state },
      press: holding("right", 4500),
    },
    board,
  )
  return { rate: median(rates), ms: median(framesMs) }
}

test("a Pico that cannot keep up skips drawings, and never ticks", async () => {
  const drawn = async (tickTurns, turns) => (await expected(tickTurns, turns - tickTurns, 1)).rate
  expect(await drawn(200, 1000)).toBe(30)
  expect(await drawn(200, 2400)).toBeLessThan(30)
  expect(await drawn(1200, 2400)).toBeLessThan(0.75 * (await drawn(200, 2400)))
})

test("large pictures take longer than small ones, though the ops are the same", async () => {
  const [small, large] = [await expected(0, 0, 1), await expected(0, 0, 42)]
  expect(large.ms).toBeGreaterThan(2 * small.ms)
})
