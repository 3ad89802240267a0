// A game as a TypeScript programmer would first write it, with no thought for the VM.
import { cpSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { buildSimulator } from "../../../tools/build/program"
import { writeWhole } from "../../../tools/files"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { loadProject } from "../../../tools/project"
import { bestMove, Board } from "../../fixtures/first-draft/games/seeds/rules"
import { brick, scratchFolder } from "../../support/brick"
import { powerOn } from "../../support/handheld"
import { picoFirmware } from "../../support/firmware"
import { eventually, startNode } from "../../support/programs"

function firstDraft() {
  const folder = scratchFolder()
  cpSync(join(PACKAGE_ROOT, "test/fixtures/first-draft"), folder, { recursive: true })
  return folder
}

test.each([0, 1])("at level %i, a whole game goes as its rules go in Node", async (level) => {
  const program = await buildSimulator(loadProject(firstDraft()))
  const launch = { game: "seeds", seed: 1, options: [level], trace: true }
  const handheld = powerOn({ program, launch })
  const depth = (level + 1) * 2
  const board = Board.fresh(4)
  const expected = [[0, depth, ...board.pits]]
  let cursor = 0

  while (!board.over) {
    const isPlayers = board.turn === 0
    const pit = isPlayers ? board.moves[0] : bestMove(board, depth)
    if (isPlayers) {
      for (; cursor !== pit; cursor = (cursor + 1) % 6) handheld.keys("right")
      handheld.keys("up")
    }
    board.play(pit)
    expected.push([board.turn, depth, ...board.pits])
    handheld.clock.run(
      5000,
      () => new Set(handheld.trace.map(({ state }) => `${state}`)).size >= expected.length,
    )
  }

  expect([...new Set(handheld.trace.map(({ state }) => `${state}`))]).toEqual(expected.map(String))
  expect(expected.length).toBeGreaterThan(15)
})

test("run, build, flash and play give the warning that check gives", async () => {
  const cwd = firstDraft()
  writeWhole(
    join(cwd, "games/seeds/game.ts"),
    `const one = { n: 1, next() { return this.n } }
    export const game = { id: "seeds", title: "Seeds", icon: hex\`01010101\`, help: "", tick: one.next,
      start() {}, load() {}, save: (): number[] => [], draw() {} }`,
  )
  const warning = /^warning: games\/seeds\/game.ts:2:\d+: This method keeps one as/m
  writeWhole(join(cwd, "firmware.uf2"), picoFirmware())
  const flash = ["flash", "--board", "pico-5110", "--firmware", "firmware.uf2", "--out", "out.uf2"]
  for (const args of [["check"], ["run"], ["build"], flash]) {
    const { status, stderr } = await brick(args, { cwd })
    expect(stderr, args[0]).toMatch(warning)
    expect(status, stderr).toBe(0)
  }
  const play = [join(PACKAGE_ROOT, "bin/brick.js"), "play", "--no-open", "--port", "0"]
  await eventually(startNode(play, { cwd }).output).toMatch(warning)
})
