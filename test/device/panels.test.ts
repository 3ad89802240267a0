import { expect, test } from "vitest"
import { loadBoard } from "../../tools/boards/load"
import { describeRig, QUICK_BOARD, start } from "./rigs"

describeRig({ board: await loadBoard(QUICK_BOARD) })

test("a 5110 that says nothing keeps a bias of 4 and a voltage of 63", async () => {
  const { panel } = await start({ board: await loadBoard("pico-5110") })
  expect(panel.controller).toMatchObject({ bias: 4, voltage: 63 })
})

test("the cure for the freeze tops the log up exactly as fast as 250 baud drains it", async () => {
  const handheld = await start({ board: await loadBoard("pico-5110") })
  const lines = []
  handheld.on("log", (line) => line.startsWith(">") && lines.push({ at: handheld.clock.now, line }))
  handheld.run(600_000)
  const bytes = lines.slice(1).reduce((sum, { line }) => sum + line.length + 1, 0)
  expect(bytes).toBeGreaterThan(0)
  expect(lines.at(-1).at - lines[0].at).toBe((bytes * 10 * 1000) / 250)
})
