import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { parseKeys, playKeys } from "../../sim/host/key-script"
import { parseSaves } from "../../lib/saves/saves-file"
import { launchOf } from "../../tools/run/modes"
import { brick } from "../support/brick"
import { scratchCheckout } from "../support/checkout"
import { atHome, powerOn, project, simulator } from "../support/handheld"
import { releasedFixtures } from "../support/released"

const { read, copy, playedMoves, recordedMoves } = releasedFixtures("released")
const runs = JSON.parse(read("runs.json"))

function expectSameMoves(name, program = simulator) {
  expect(playedMoves(name, program)).toEqual(recordedMoves(name))
}

function expectSameSteps({ open, seed, keys, steps }, launch, program = simulator) {
  const handheld = powerOn({
    program,
    launch: { ...(launch ?? launchOf(project, open, seed)), trace: true },
  })
  playKeys(parseKeys(keys), [handheld])
  handheld.run(45)
  expect(handheld.trace).toEqual(steps.map((step) => JSON.parse(step)))
}

test.each(["tail-bite", "snake", "2048", "2048-win", "dragon", "dungeon"])(
  "its replay of %s plays to the same moves",
  (name) => expectSameMoves(name),
)

test.each(runs.filter(({ open }) => open !== "catch"))(
  "a seeded run of $open keeps its steps",
  (run) => expectSameSteps(run, undefined),
)

test("its tutorial's game builds and plays as it did, and a story of one's own goes on", async () => {
  const root = scratchCheckout()
  copy("checkout", root)
  expect(await brick(["build"], { root, cwd: root })).toMatchObject({ status: 0, stderr: "" })
  const program = { bytes: readFileSync(join(root, "dist/simulator.devs")), debug: undefined }

  expectSameMoves("catch", program)
  const run = runs.find(({ open }) => open === "catch")
  expectSameSteps(run, { game: "catch", seed: run.seed }, program)
  expect(
    atHome({ program }).pick("Catch").pick("New game").keys("wait:2000").shows("Score 1"),
  ).toBe(true)

  const handheld = powerOn({ program, saves: parseSaves(read("saves.json"), "") }).keys("right")
  expect(handheld.pick("Catch").pick("Continue").shows("Score 1")).toBe(true)
  handheld.keys("pause wait:300").pick("Quit").keys("left").pick("The Lamp").pick("Continue")
  expect(
    ["The wick is dry.", "Cans left: 0.", "Strike a match"].map((text) => handheld.shows(text)),
  ).toEqual([true, true, true])
})
