import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { PNG } from "pngjs"
import { expect, test } from "vitest"
import { parseKeys } from "../../sim/host/key-script"
import { launchOf } from "../../tools/run/modes"
import { brick, expectRefusal, scratchFolder } from "../support/brick"
import { open, project } from "../support/handheld"

const lines = ({ stdout }) => stdout.trim().split("\n")

test("it prints the last screen, and --png draws the same one", async () => {
  const file = join(scratchFolder(), "new folder", "last.png")
  const result = await brick([
    "run",
    "--open",
    "2048",
    "--seed",
    "7",
    "--keys",
    "left up",
    "--png",
    file,
  ])
  expect(result.stdout).toMatch(/^([#.]{84}\n){48}$/)
  expect(result.stdout).toBe(`${open("2048", { seed: 7 }).keys("left up wait:1000").frame}\n`)

  const { data, width } = PNG.sync.read(readFileSync(file))
  const scale = width / 84
  const pixel = (x, y) => (data[(y * scale * width + x * scale) * 4 + 1] < 128 ? "#" : ".")
  expect(lines(result).map((row, y) => [...row].map((_, x) => pixel(x, y)).join(""))).toEqual(
    lines(result),
  )
})

test("--trace prints the start, then a line for each press, moved or not", async () => {
  const from = { board: [8, 8, 16, 0, ...Array(12).fill(0)] }
  const args = ["run", "--open", "2048", "--seed", "1", "--trace", "--from", JSON.stringify(from)]
  const [start, stuck, moved, ...rest] = lines(await brick([...args, "--keys", "up left"])).map(
    (line) => JSON.parse(line),
  )
  expect([start, stuck, rest]).toEqual([{ ...from, score: 0, won: false, over: false }, start, []])
  expect([moved.board.slice(0, 2), moved.score]).toEqual([[16, 16], 16])
})

test("--saves keeps a paused game for the next run", async () => {
  const saves = ["--saves", join(scratchFolder(), "my saves.json")]
  const first = await brick([
    "run",
    "--open",
    "2048",
    "--trace",
    "--keys",
    "left up left+right",
    ...saves,
  ])
  const keys = "right right wait:200 right down down right wait:200 right wait:300"
  expect(lines(await brick(["run", "--trace", "--keys", keys, ...saves]))).toEqual([
    lines(first).at(-1),
  ])
})

test("a file that holds no saves is refused and left alone", async () => {
  const file = join(scratchFolder(), "notes.json")
  writeFileSync(file, '{"mine": true}')
  expectRefusal(await brick(["run", "--saves", file]), /not a file of Pocket Brick saves/)
  expect(readFileSync(file, "utf8")).toBe('{"mine": true}')
})

test.each([
  "wait",
  "wait:",
  "wait:-1",
  "wait:1s",
  "wait:1e99",
  "left+",
  "2:up",
  "0:up",
  "constructor",
])("the key %j is refused", (word) => expect(() => parseKeys(word)).toThrow(JSON.stringify(word)))

test.each([
  ["2048", { board: [2] }, /16 tiles/],
  ["2048", { board: Array(16).fill(3) }, /3 is no tile/],
  ["2048", { score: -1 }, /"score" must be a whole number/],
  ["2048", { won: 1 }, /true or false/],
  ["2048", { body: [] }, /no field "body"/],
  ["snake", { body: [] }, /from head to tail/],
  ["snake", { body: [[20, 0]] }, /\[20,0\] in "body" is no cell/],
  [
    "snake",
    {
      body: [
        [1, 1],
        [3, 1],
      ],
    },
    /must touch/,
  ],
  [
    "tail-bite",
    {
      body: [
        [0, 1],
        [19, 1],
      ],
    },
    /must touch/,
  ],
  [
    "snake",
    {
      body: [
        [1, 1],
        [2, 1],
        [1, 1],
      ],
    },
    /twice/,
  ],
  ["snake", { heading: "left" }, /neck/],
  ["snake", { heading: "north" }, /no heading/],
  ["snake", { food: [9, 4] }, /on the snake/],
  ["snake", { level: 10 }, /1 to 9/],
])("--open %s --from %j is refused", (mode, position, cause) => {
  expect(() => launchOf(project, mode, 1, position)).toThrow(cause)
})

test.each([
  ["snake", "up wait:2000 left wait:900"],
  ["tail-bite", "up wait:400 left wait:900"],
  ["2048-plain", "up left down"],
])("any trace line of %s can be given back to --from", (mode, keys) => {
  for (const from of open(mode).keys(keys).trace) expect(open(mode, { from }).trace).toEqual([from])
})

test("a story whose file has a long name opens by that name", () => {
  const stories = [join(scratchFolder(), "a very long story.ink")]
  const { game } = launchOf({ ...project, stories }, "a very long story", 1)
  expect(game).toMatch(/^averyl-[0-9a-f]{4}$/)
})
