import { cpSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { Handheld } from "../../sim/host/handheld"
import { buildSimulator } from "../../tools/build/program"
import { loadVm } from "../../tools/build/vm-binary"
import { readText, writeWhole } from "../../tools/files"
import { PACKAGE_ROOT } from "../../tools/paths"
import { loadProject } from "../../tools/project"
import { launchOf } from "../../tools/run/modes"
import { press } from "../../tools/testing/navigate"
import { bestMove, Board } from "../fixtures/first-draft/games/seeds/rules"
import { folderWith } from "../support/folder"
import { editorErrors } from "../support/tutorial"

const DICE = `import { Game, NEVER, playing } from "pocket-brick"
import { ICON } from "./assets"
export const game: Game = {
  id: "dice", title: "Dice", help: "", icon: ICON,
  start() { playing.score = Math.floor(Math.random() * 1e6); return NEVER },
  load: () => NEVER, save: () => [], press() {}, draw() {},
}`

/** The draft, and beside it a game of dice. */
async function built() {
  const root = folderWith("", {
    "games/dice/game.ts": DICE,
    "games/dice/game.test.ts": "export {}",
    "tsconfig.json": readText(join(PACKAGE_ROOT, "templates/project/tsconfig.json.txt")).replaceAll(
      "__ROOT__",
      ".",
    ),
  })
  cpSync(join(PACKAGE_ROOT, "test/fixtures/first-draft/games"), join(root, "games"), {
    recursive: true,
  })
  cpSync(join(root, "games/seeds/sprites.txt"), join(root, "games/dice/sprites.txt"))
  writeWhole(
    join(root, "devicescript.json"),
    '{ "games": ["./games/seeds", "./games/dice"], "stories": [], "link": false }',
  )
  const project = loadProject(root)
  return { root, project, program: await buildSimulator(project) }
}

function opened({ project, program }, mode: string, seed: number) {
  const positions = []
  const launch = { ...launchOf(project, mode, seed), trace: true }
  const handheld = new Handheld({ vm: loadVm(), program: program.bytes, launch })
  handheld.on("game", (position) => positions.push(position))
  press(handheld.boot(), "wait:1500")
  return { handheld, positions }
}

test("an editor finds nothing wrong with a first draft", async () => {
  expect(editorErrors((await built()).root)).toEqual([])
})

test("an editor refuses what the handheld lacks", async () => {
  const { root } = await built()
  const lacking = ["new Promise()", "new WeakMap()", "Buffer.alloc(1).setLength(2)", "Symbol()"]
  const code = `export async function wait(): Promise<void> {}\n${lacking.join("\n")}`
  writeWhole(join(root, "games/dice/lacking.ts"), code)
  expect(editorErrors(root)).toHaveLength(lacking.length)
})

test("a first draft plays a whole game as its rules do in Node", async () => {
  const { handheld, positions } = opened(await built(), "seeds", 1)
  const board = Board.fresh(4)
  let cursor = 0
  while (!board.over) {
    const [pit] = board.moves
    for (; cursor !== pit; cursor = (cursor + 1) % 6) press(handheld, "right wait:100")
    board.play(pit)
    while (board.turn === 1 && !board.over) board.play(bestMove(board, 2))
    press(handheld, "up wait:5000")
    expect(positions.at(-1).state.slice(2)).toEqual(board.pits)
  }
  expect(positions.at(-1).score).toBe(board.store(0))
})

test("Math.random follows from the game's seed", async () => {
  const dice = await built()
  const [first, again, other] = [1, 1, 2].map(
    (seed) => opened(dice, "dice", seed).positions.at(-1).score,
  )
  expect(again).toBe(first)
  expect(other).not.toBe(first)
})
