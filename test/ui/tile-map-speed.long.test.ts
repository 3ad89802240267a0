import { expect, test } from "vitest"
import { playOnVm, ratesOnChip } from "../../tools/bench/game/measure"
import { holding } from "../../tools/bench/game/presses"
import { loadBoard } from "../../tools/boards/load"
import { loadProject } from "../../tools/project"
import { chipFiles, chipTest } from "../support/chip"
import { folderWith } from "../support/folder"

const rows = (characters) =>
  Array.from({ length: 40 }, (_, y) =>
    Array.from({ length: 90 }, (_, x) => characters[(x * x + 3 * y + x * y) % 7]).join(""),
  ).join("\n")

/** It jumps in every frame, so that nothing that was drawn serves again. Its three kinds of tiles take turns. */
const FILES = {
  "games/jump/all.map.txt": `tiles: . a b c\n= full\n${rows("abcabca")}\n= holed\n${rows("abc.bca")}`,
  "games/jump/tiles.txt": `= solid\n${"#.#. ##.. ####\n".repeat(4)}= thin\n${"#-#- ##-- ####\n".repeat(4)}`,
  "games/jump/game.ts": `import { drawMap, Game, screen } from "pocket-brick"
    import { FULL_MAP, HOLED_MAP, SOLID, THIN } from "./assets"
    let ticks = 0
    function draw(): void {
      const kind = ticks % 3
      const x = -3 - 4 * ((ticks * 7) % 60)
      const y = -3 - 4 * (ticks % 25)
      screen.fill(0)
      if (kind > 0) screen.fillRect(0, 20, 84, 1, 1)
      if (kind === 2) drawMap(FULL_MAP, THIN, x, y)
      else drawMap(kind === 1 ? FULL_MAP : HOLED_MAP, SOLID, x, y)
    }
    export const game: Game = {
      id: "jump", title: "Jump", icon: SOLID, help: "", frameRate: 30, draw, save: () => [],
      start: () => {}, load: () => {}, tick: () => { ticks += 1 },
    }`,
}

const session = () => ({
  project: loadProject(folderWith({ games: ["./games/jump"], stories: [], link: false }, FILES)),
  launch: { game: "jump" },
  press: holding("right", 3300),
})

test("4×4 tiles that are drawn afresh keep the slice within its budget, from the first frame on", async () => {
  const { longestSlice } = await playOnVm(session(), await loadBoard("pico-oled"))
  expect(longestSlice).toBeLessThanOrEqual(4000)
})

for (const board of ["pico-5110", "pico-oled", "picosystem"]) {
  chipTest(`4×4 tiles are drawn afresh 30 times a second on the ${board}`, async () => {
    expect(await ratesOnChip(session(), await loadBoard(board), chipFiles)).toEqual([30, 30, 30])
  })
}
