import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll, expect, test } from "vitest"
import { ratesOnChip } from "../../tools/bench/game/measure"
import { scriptedPressing } from "../../tools/bench/game/presses"
import { parseKeys } from "../../sim/host/key-script"
import { loadBoard } from "../../tools/boards/load"
import { buildSimulator } from "../../tools/build/program"
import { loadProject } from "../../tools/project"
import { chipFiles, chipTest } from "../support/chip"
import { atHome, powerOn } from "../support/handheld"
import { editorErrors, followTutorial } from "../support/tutorial"

const root = mkdtempSync(join(tmpdir(), "brick-cave-"))
afterAll(() => rmSync(root, { recursive: true }))
const printed = await followTutorial("writing-a-platformer.md", root)
const project = loadProject(root)
const program = await buildSimulator(project)

/** Runs to the right all the way, and jumps after each of these many milliseconds. */
const WINNING =
  "hold:right " +
  [800, 1600, 600, 1000, 800].map((ms) => `wait:${ms} hold:up wait:200 release:up`).join(" ")

test("the tutorial leads from an empty folder to a platformer that passes its tests and budgets", () => {
  expect(printed).toMatch(/pass 3\b/)
  expect(printed).toMatch(/Frame rate to expect, slowest second.* 30 /)
  expect(editorErrors(root)).toEqual([])
})

test("the cave can be won, by way of the key and the gate", () => {
  const handheld = powerOn({ program, launch: { game: "cave" } }).keys(`${WINNING} wait:6000`)
  expect([handheld.shows("You win"), handheld.shows("20")]).toEqual([true, true])
})

test("a bat costs a life", () => {
  const handheld = powerOn({ program, launch: { game: "cave" } })
  handheld.keys("hold:right wait:800 hold:up wait:200 release:up wait:1000 release:right wait:6000")
  expect(handheld.shows("x2", "tiny")).toBe(true)
})

test("coins stay taken over a power cut", () => {
  const first = atHome({ program }).pick("Cave").pick("New game")
  const picture = first.keys("wait:1200 hold:right wait:1500 release:right wait:200").frame
  first.keys("left+right wait:500")
  const second = powerOn({ program, saves: first.saves })
    .keys("right")
    .pick("Cave")
    .pick("Continue")
  expect(second.keys("wait:300").shows("2 x3", "tiny")).toBe(true)
  // The hero stands right of where the coins were, and the bat is further right still.
  expect(String(second.frame.crop(0, 8, 56, 40))).toBe(String(picture.crop(0, 8, 56, 40)))
})

for (const board of ["pico-5110", "pico-oled"]) {
  chipTest(`the cave is drawn 30 times a second on the ${board}`, async () => {
    const press = scriptedPressing(parseKeys(WINNING))
    const session = { project, launch: { game: "cave" }, press }
    const rates = await ratesOnChip(session, await loadBoard(board), chipFiles)
    expect(rates).toEqual([30, 30, 30, 30, 30])
  })
}
