import { cpSync, readdirSync, readFileSync, renameSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { parseKeys, playKeys } from "../../sim/host/key-script"
import { parseReplay } from "../../sim/replays/replay"
import { ReplayPlayer } from "../../sim/replays/replay-player"
import { parseSaves } from "../../sim/saves/saves-file"
import { loadVm } from "../../tools/build/vm-binary"
import { PACKAGE_ROOT } from "../../tools/paths"
import { launchOf } from "../../tools/run/modes"
import { brick } from "../support/brick"
import { scratchCheckout } from "../support/checkout"
import { atHome, powerOn, project, simulator } from "../support/handheld"

// Version 1.0 made these fixtures. If a test fails, write a migration: they never change.
const FIXTURES = join(PACKAGE_ROOT, "test/fixtures/released")
const read = (file) => readFileSync(join(FIXTURES, file), "utf8")
const runs = JSON.parse(read("runs.json"))

/** Of a story's state, only the page and the row are the same in every version. */
const moveOf = ({ event, game, state }) =>
  `${event} ${(/dragon|dungeon/.test(game) ? state.slice(0, 2) : state).join(" ")}`
/** Ticks that only animate are no moves. */
const changes = (moves) =>
  moves.filter(
    (move, at) => !move.startsWith("tick") || move.slice(4) !== moves[at - 1].replace(/^\w+/, ""),
  )

function expectSameMoves(name, program = simulator) {
  const replay = parseReplay(read(`replays/${name}.replay.json`), name)
  const player = new ReplayPlayer(replay, { vm: loadVm(), program: program.bytes }, true)
  const moves = []
  player.handheld.on("game", (report) => moves.push(moveOf(report)))
  player.cue().run()
  expect(changes(moves)).toEqual(changes(read(`replays/${name}.moves.txt`).trim().split("\n")))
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
  cpSync(join(FIXTURES, "checkout"), root, { recursive: true })
  for (const file of readdirSync(join(root, "src/games/catch"))) {
    renameSync(
      join(root, "src/games/catch", file),
      join(root, "src/games/catch", file.replace(/\.txt$/, "")),
    )
  }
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
