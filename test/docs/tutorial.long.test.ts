import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { scratchFolder } from "../support/brick"
import { powerOn } from "../support/handheld"
import { editorErrors, followTutorial } from "../support/tutorial"

test("the tutorial leads from an empty folder to an action game on a page and a board", async () => {
  const root = scratchFolder()
  const printed = await followTutorial("writing-a-game.md", root)
  expect(printed.match(/pass 3\b/g)).toHaveLength(2)
  expect(printed).toContain("verified")
  expect(editorErrors(root)).toEqual([])
  expect(existsSync(join(root, "catch.png"))).toBe(true)
  expect(readFileSync(join(root, "dist/web/index.html"), "utf8")).toContain("<title>Rain Catcher<")

  const program = { bytes: readFileSync(join(root, "dist/simulator.devs")), debug: undefined }
  const first = powerOn({ program }).keys("wait:3300")
  expect(first.shows("Score 1")).toBe(true)
  expect(first.tones.map((tone) => Math.round(tone.hertz))).toContain(784)
  expect(first.keys("left+right wait:300").shows("Paused")).toBe(true)

  const second = powerOn({ program, saves: first.saves }).keys("wait:300")
  expect(second.shows("Score 1")).toBe(true)
  expect(second.keys("wait:60000").shows("Game over")).toBe(true)
})
