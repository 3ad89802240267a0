import { expect, test } from "vitest"
import { boardOnVm } from "../../tools/boards/build"
import { loadBoard } from "../../tools/boards/load"
import { buildSimulator } from "../../tools/build/program"
import { loadProject } from "../../tools/project"
import { folderWith } from "../support/folder"
import { powerOn } from "../support/handheld"

const ALL_INK = Array(48).fill("#".repeat(84)).join("\n")
const launch = { game: "black", seed: 1 }

const blackProject = () =>
  loadProject(
    folderWith(
      { games: ["./black"], link: false },
      {
        "black/icon.txt": "= icon\n#",
        "black/game.ts": `import { Game, screen } from "pocket-brick"
          import { ICON } from "./assets"
          export const game: Game = { id: "black", title: "Black", icon: ICON, help: "",
            start: () => {}, load: () => {}, draw: () => screen.fill(1), save: () => [] }`,
      },
    ),
  )

test("a first screen that is all ink shows in the simulator", async () => {
  const program = await buildSimulator(blackProject())
  expect(powerOn({ program, launch }).frame).toShow(ALL_INK)
})

test.each(["pico-5110", "pico-oled", "pico-oled-spi", "pico-lcd114"])(
  "and on the panel of %s",
  async (id) => {
    const handheld = await boardOnVm(blackProject(), await loadBoard(id), { launch })
    handheld.boot().run(500)
    expect(handheld.frame).toShow(ALL_INK)
  },
)
