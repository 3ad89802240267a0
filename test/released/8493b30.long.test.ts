import { existsSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { parseSaves } from "../../lib/saves/saves-file"
import { brick, scratchFolder } from "../support/brick"
import { powerOn, simulator } from "../support/handheld"
import { releasedFixtures, shortened } from "../support/released"

const { read, copy, playedMoves, recordedMoves } = releasedFixtures("released-8493b30")
const saves = parseSaves(read("saves.json"), "saves.json")
const continued = JSON.parse(read("continued.json"))

test.each(["tail-bite", "snake", "2048", "comet", "dragon", "dungeon"])(
  "its replay of %s plays to the same moves",
  (name) => expect(playedMoves(name, simulator).map(shortened)).toEqual(recordedMoves(name)),
)

test.each(Object.keys(continued))("its paused %s goes on from the same picture", (title) => {
  const handheld = powerOn({ saves }).keys("right wait:300")
  handheld.pick(title).pick("Continue").keys("wait:300")
  expect(handheld.frame.toString().trim().split("\n")).toEqual(continued[title].screen)
})

test("its top score is still there", () => {
  const handheld = powerOn({ saves }).keys("right wait:300").pick("2048").pick("Top scores")
  expect(handheld.shows("144")).toBe(true)
})

test("its project, with a game and a board of its own, builds, plays and passes its tests", async () => {
  const cwd = scratchFolder()
  copy("project", cwd)
  expect(await brick(["build"], { cwd })).toMatchObject({ status: 0, stderr: "" })
  expect(existsSync(join(cwd, "dist/lunch-box.devs"))).toBe(true)

  const keys = "wait:2500 hold:left wait:300 release:left wait:200"
  const run = await brick(["run", "--open", "catch", "--seed", "3", "--keys", keys], { cwd })
  expect(run).toEqual({ status: 0, stdout: read("project-screen.txt"), stderr: "" })
  expect(await brick(["test"], { cwd })).toMatchObject({ status: 0 })
})
