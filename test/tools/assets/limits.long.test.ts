import { join } from "node:path"
import { PNG } from "pngjs"
import { expect, test } from "vitest"
import { buildSimulator } from "../../../tools/build/program"
import { SAFE_ARRAY_SLOTS } from "../../../tools/games/data-limits"
import { assetWarnings, gameSources } from "../../../tools/games/staging"
import { loadProject } from "../../../tools/project"
import { folderWith } from "../../support/folder"
import { powerOn } from "../../support/handheld"
import { compileInk } from "../story/story-files"

const rows = (count, row) => `${row}\n`.repeat(count)
const map = (columns, count) => `= big\n${rows(count, "#".repeat(columns))}`
const table = (count, number) => `= big\n${rows(count, number)}`
const tune = (notes) => `x:d=64,o=5,b=900:${"c,".repeat(notes - 1)}a`
const hexTable = (bytes) => `hex\`${"00".repeat(bytes - 1)} // The last.\n07\``
const kinds = (count) =>
  Array.from({ length: count }, (_, tile) => String.fromCodePoint(0x4e00 + tile))

function blackFrames(count) {
  const picture = new PNG({ width: 84, height: 48 * count })
  picture.data.fill(Buffer.of(0, 0, 0, 255))
  return PNG.sync.write(picture)
}

/** A project whose game has these files, and logs these values as it starts. */
function projectWith(files, values, settings = {}) {
  const names = values.match(/\b[A-Z][A-Z_]+\b/g) ?? []
  const game = `import { drawSprite, frameCount, Game, playTune, tileAt } from "pocket-brick"
    import { ${[...new Set(["ICON", ...names])]} } from "./assets"
    export const game: Game = { id: "lim", title: "Lim", icon: ICON, help: "", load: () => {},
      start: () => { console.log("values " + [${values}].join(" ")) }, draw: () => {}, save: () => [] }`
  const all = Object.entries({ "icon.txt": "= icon\n#", "game.ts": game, ...files })
  const inFolder = Object.fromEntries(all.map(([name, content]) => [join("lim", name), content]))
  return loadProject(folderWith({ games: ["./lim"], link: false, ...settings }, inFolder))
}

test.each([
  [
    { "a.map.txt": map(245, 240) },
    "BIG_MAP",
    /a.map.txt:1: the 245×240 map "big" takes 58,802 bytes, over the limit of 57,344/,
  ],
  [
    { "all.map.txt": map(255, 255) },
    "ALL",
    /all.map.txt:1: .* takes 65,027 bytes, over the limit of 57,344/,
  ],
  [
    { "a.table.txt": table(57_345, 1) },
    "BIG_TABLE",
    /a.table.txt:1: the table "big" takes 57,345 bytes, over the limit of 57,344/,
  ],
  [
    { "big.84x48.png": blackFrames(140) },
    "BIG_FLIPPED",
    /big.84x48.png: the sprite "big" takes 70,562 bytes, over the limit of 61,440/,
  ],
  [
    { "big.rtttl": tune(30_000) },
    "BIG_TUNE",
    /big.rtttl: the tune takes 120,000 bytes, over the limit of 61,440/,
  ],
  [{}, hexTable(57_345), /game.ts:4: the hex table takes 57,345 bytes, over the limit of 57,344/],
  [
    { "text.ts": `export const text =\n"${"é".repeat(31_000)}"` },
    "",
    /text.ts:2: the string takes 62,000 bytes, over the limit of 57,344/,
  ],
  [
    { "a.table.txt": table(8000, 300) },
    "BIG_TABLE",
    /a.table.txt:1: BIG_TABLE is an array of 8,000 numbers.*over the limit of 7,000/,
  ],
  [
    { "all.table.txt": table(3600, -1) },
    "ALL, BIG_TABLE",
    /ALL is an array of 3,601 numbers. That makes 7,201/,
  ],
  [
    { "a.map.txt": `tiles: ${kinds(300).join(" ")}\n= big\n${kinds(300)[299]}` },
    "BIG_MAP",
    /a.map.txt:2: the map "big" has tile 299, over the limit of 255/,
  ],
])(
  "what the VM could not read is refused with its file, size and limit (%#)",
  (files, values, message) => {
    expect(() => gameSources(projectWith(files, values))).toThrow(message)
  },
)

test("what is too large but is not built in stops nothing", () => {
  const project = projectWith(
    { "a.map.txt": map(255, 255), "b.table.txt": table(8000, 300).replace("big", "b") },
    "",
  )
  expect(gameSources(project).get("lim/assets.ts")).not.toContain("BIG")
})

test("a story's tune that would not fit in the heap is refused", () => {
  expect(() => compileInk("Hi # tune: big", { "big.rtttl": tune(3001) })).toThrow(
    /story.ink:1: the tune "big" takes 12,004 bytes, over the limit of 12,000/,
  )
})

const valuesOf = (program) =>
  /values (.*)/.exec(powerOn({ program, launch: { game: "lim", seed: 1 } }).log.join("\n"))[1]

test("at its limit, each kind of table is read to its last byte on the real VM", async () => {
  const files = {
    "a.map.txt": `tiles: ${kinds(256).join(" ")}\n= big\n${rows(224, kinds(256)[255].repeat(255))}`,
    "b.table.txt": `${table(57_343, 1)}9`,
    "big.84x48.png": blackFrames(121),
    "big.rtttl": tune(15_360),
  }
  const values = `tileAt(BIG_MAP, 254, 223), BIG_TABLE[57343], ${hexTable(57_344)}[57343],
    frameCount(BIG), String(drawSprite(BIG, 0, 0, 120)), BIG_TUNE.getAt(61436, "u16")`
  expect(valuesOf(await buildSimulator(projectWith(files, values)))).toBe(
    "255 9 7 121 undefined 1136",
  )
})

test("with arrays at their safe limit, the stock games still have room", async () => {
  const stock = ["tail-bite", "snake", "2048", "comet"]
  const files = { "a.table.txt": table(SAFE_ARRAY_SLOTS - 100, 300) }
  const project = projectWith(files, "BIG_TABLE.length", {
    games: ["./lim", ...stock],
    stories: ["dungeon"],
  })
  const program = await buildSimulator(project)
  expect(valuesOf(program)).toBe(String(SAFE_ARRAY_SLOTS - 100))
  for (const game of [...stock, "dungeon"]) {
    const handheld = powerOn({ program, launch: { game, seed: 1 } })
    for (let round = 0; round < 10; round++) handheld.keys("right down wait:300 right up")
  }
})

test("a story plays its longest tune on the real VM", async () => {
  const files = { "hum.ink": "Hi # tune: big\n+ [On] -> END", "big.rtttl": tune(3000) }
  const program = await buildSimulator(projectWith(files, "", { stories: ["lim/hum.ink"] }))
  const handheld = powerOn({ program, launch: { game: "hum", seed: 1 } }).keys("wait:500")
  expect(handheld.tones.length).toBeGreaterThan(5)
})

test("arrays past the safe limit get a warning, and still run in a small handheld", async () => {
  const project = projectWith({ "a.table.txt": table(6200, 300) }, "BIG_TABLE.length")
  expect(assetWarnings(project).join()).toMatch(/6,200 numbers.*over the safe limit of 3,000/)
  expect(valuesOf(await buildSimulator(project))).toBe("6200")
})
