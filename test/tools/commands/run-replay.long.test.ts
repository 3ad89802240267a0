import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { Frame } from "../../../sim/host/frame"
import { toGif } from "../../../sim/replays/gif"
import { formatReplay } from "../../../sim/replays/replay"
import { brick, expectRefusal, scratchFolder } from "../../support/brick"
import { Player } from "../../support/player"

/** The delay of each frame, from the graphic control blocks. */
function delaysOf(gif: Uint8Array) {
  const blocks = Buffer.from(gif)
    .toString("hex")
    .matchAll(/21f904..(....)..002c00000000/g)
  return [...blocks].map(([, delay]) => Buffer.from(delay, "hex").readUInt16LE() * 10)
}

it("writes a GIF that keeps time, without frames that a browser would stretch", () => {
  const shots = [33, 33, 34, 5, 95, 0].map((ms) => ({ frame: new Frame(), ms }))
  expect(delaysOf(toGif(shots))).toEqual([30, 40, 30, 100, 1000])
})

it("films a run", async () => {
  const cwd = scratchFolder()
  await brick(["run", "--open", "snake", "--keys", "wait:1000", "--gif", "a b.gif"], { cwd })
  const gif = readFileSync(join(cwd, "a b.gif"))
  expect([gif.toString("latin1", 0, 6), gif.readUInt16LE(6), gif.readUInt16LE(8)]).toEqual([
    "GIF89a",
    336,
    192,
  ])
  // Level 5 steps every 228 ms. A GIF counts in tens, so one step of the four is short.
  expect(delaysOf(gif).toSorted((a, b) => a - b)).toEqual([220, 230, 230, 230, 1000])
})

it("plays a replay to the last picture of its recording, traces it, and knows another build's", async () => {
  const cwd = scratchFolder()
  const live = new Player().pick("2048").pick("New game").keys("left up right pause wait:200")
  const replay = live.pick("Quit").recorder.latest()
  writeFileSync(join(cwd, "new.json"), formatReplay(replay))
  writeFileSync(join(cwd, "old.json"), formatReplay({ ...replay, build: "0" }))

  expect(await brick(["run", "--replay", "new.json"], { cwd })).toEqual({
    status: 0,
    stdout: `${live.seen.frames.at(-1).frame}\n`,
    stderr: "",
  })
  const old = await brick(["run", "--replay", "old.json", "--trace"], { cwd })
  expect(old.stderr).toContain('"old.json" was made by another build')
  expect(old.stdout.match(/"board"/g)).toHaveLength(4)
})

it.each([
  [["--replay", "absent.json"], '"absent.json" does not exist'],
  [["--replay", "package.json"], "is not a Pocket Brick replay"],
  [["--replay", "x", "--keys", "up"], "cannot be used with option '--keys"],
])("refuses brick run %j", async (args, cause) => {
  expectRefusal(await brick(["run", ...args]), cause)
})
