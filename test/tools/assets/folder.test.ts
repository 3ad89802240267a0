import { mkdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { transformSync } from "esbuild"
import { PNG } from "pngjs"
import { describe, expect, test } from "vitest"
import { folderAssets } from "../../../tools/assets/folder"
import { findTune } from "../../../tools/assets/tunes"
import { scratchFolder } from "../../support/brick"

function folderOf(files) {
  const folder = scratchFolder()
  for (const [name, content] of Object.entries<string | Buffer>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

const assetsOf = (files) => folderAssets(folderOf(files))

/** Runs the desktop's module, and gives its buffers as arrays. */
function valuesOf(files) {
  const module = { exports: {} }
  const { code } = transformSync(assetsOf(files).desktop, { loader: "ts", format: "cjs" })
  new Function("module", code)(module)
  const plain = (_, value) => (value?.type === "Buffer" ? value.data : value)
  return JSON.parse(JSON.stringify(module.exports, plain))
}

const COLOURS = {
  "#": [0, 0, 0, 255],
  ".": [255, 255, 255, 255],
  "-": [200, 0, 0, 0],
  r: [160, 0, 0, 255],
  y: [255, 255, 0, 255],
}

function png(rows, options = {}) {
  const picture = new PNG({ width: rows[0].length, height: rows.length })
  picture.data.set([...rows.join("")].flatMap((pixel) => COLOURS[pixel]))
  return PNG.sync.write(picture, options)
}

describe("sprites", () => {
  test.each([
    ["solid", ["#.", ".#"], [2, 2, 1, 2]],
    ["ink alone", ["#-", "-#"], [2, 2 + 64, 1, 2]],
    ["masked", ["#-", ".#"], [2, 2 + 128, 1, 2, 3, 2]],
  ])("%s: a PNG and a sheet give the same bytes", (_, rows, bytes) => {
    const { A, B } = valuesOf({ "a.png": png(rows), "art/any.txt": `= b\n${rows.join("\n")}` })
    expect([A, B]).toEqual([bytes, bytes])
  })

  test.each(["Big Ship.1x2.png", "big_ship_1x2.PNG", "bïg-ship-1x2.png"])(
    "the strip %s",
    (name) => {
      const strip = png(["#.", "..", ".#", "##"], { colorType: 0 })
      expect(valuesOf({ [name]: strip }).BIG_SHIP).toEqual([1, 2, 1, 0, 2, 3])
    },
  )

  test("each frame is mirrored and flipped in its place", () => {
    expect(valuesOf({ "a.txt": "= a\n#. ##\n.. #." })).toMatchObject({
      A: [2, 2, 1, 0, 3, 1],
      A_MIRRORED: [2, 2, 0, 1, 1, 3],
      A_FLIPPED: [2, 2, 2, 0, 3, 2],
    })
  })

  test("a colour picture is named, and its dark pixels are ink", () => {
    const files = { "a.png": png(["#ry"]), "game.ts": "A" }
    expect(assetsOf(files).warnings).toEqual([expect.stringMatching(/a.png: .*colour.* at 1,0/)])
    expect(valuesOf(files).A).toEqual([3, 1, 1, 1, 0])
  })

  test("only a backdrop may be wider than the screen", () => {
    const wide = png(["#".repeat(200)])
    expect(valuesOf({ "hill-backdrop.png": wide }).HILL_BACKDROP).toHaveLength(202)
    expect(() => assetsOf({ "hill.png": wide, "game.ts": "HILL" })).toThrow(/hill.png: .*200×1/)
    expect(assetsOf({ "hill.png": wide }).warnings).toEqual([
      expect.stringMatching(/hill.png: .*200×1.*not built in/),
    ])
  })
})

test("only what the code names is built in, and each file that is left out is named", () => {
  const { device, warnings } = assetsOf({
    "art.txt": "= a\n#\n= b\n.",
    "Ding Dong.txt": "x:d=4,o=5,b=120:a",
    "spare.rtttl": "x::a",
    "photo.jpg": "",
    "notes.txt": "To do: a boss.",
    "README.md": "",
    "deep/view.ts": "A_MIRRORED, DING_DONG_TUNE",
    "game.test.ts": "B",
    "assets.ts": "SPARE_TUNE",
  })
  expect(device.split("\n").slice(1)).toEqual([
    "export const DING_DONG_TUNE = hex`7004f401`",
    "export const A_MIRRORED = hex`010101`",
    "",
  ])
  expect(warnings).toEqual([
    expect.stringMatching(/notes.txt is not built in/),
    expect.stringMatching(/photo.jpg is not built in: it is no PNG/),
    expect.stringMatching(/spare.rtttl is not built in: .*SPARE_TUNE/),
  ])
})

test("maps come by name and as a list, and their names stay text", () => {
  const name = 'The "`${end}` \\'
  expect(
    valuesOf({ "rooms.map.txt": `tiles: . # o\n= Hall\n.#o\no..\n= ${name}\n# #` }),
  ).toMatchObject({
    HALL_MAP: [3, 2, 0, 2, 1, 0, 2, 0],
    ROOMS: [expect.any(Array), [2, 1, 1, 1]],
    ROOMS_NAMES: ["Hall", name],
  })
})

test("a map's picture is drawn by the build, and puts its tiles' file to use", () => {
  const files = {
    "a.map.txt": "picture plain: wall\npicture edged: wall outlined\n= a\n#.",
    "wall.txt": "= wall\n...\n...\n..#",
    "game.ts": "PLAIN",
  }
  expect(valuesOf(files)).toMatchObject({
    PLAIN: [6, 3, 0, 0, 4, 0, 0, 0],
    EDGED: [6, 3, 7, 5, 7, 0, 0, 0],
  })
  expect(assetsOf(files).warnings).toEqual([])
})

test("tables hold numbers, and the words of any file's lists", () => {
  expect(
    valuesOf({
      "foes.table.txt": "foe: dart big-wasp",
      "waves.table.txt": "= one // easy\n3\tDart // first\n255, big-wasp,\n= two\n-1 +300",
    }),
  ).toMatchObject({
    Foe: { Dart: 0, BigWasp: 1 },
    ONE_TABLE: [3, 0, 255, 1],
    WAVES: [expect.any(Array), [-1, 300]],
    WAVES_NAMES: ["one", "two"],
  })
})

test.each([
  [{ "a.png": "GIF89a", "g.ts": "A" }, /a.png: the file is not a PNG/],
  [{ "a.2x1.png": png(["###"]), "g.ts": "A" }, /3×1, which is no whole number of 2×1/],
  [{ "a.0x1.png": png(["###"]), "g.ts": "A" }, /no whole number of 0×1/],
  [{ "a.png": png(["#"]), "b.txt": "= a\n#" }, /b.txt:1: .*a.png is called A too/],
  [{ "a.txt": "##\n##" }, /a.txt:1: .*"= name"/],
  [{ "a.txt": "= a\n#o" }, /a.txt:2: "o" is no pixel/],
  [{ "a.txt": "x:d=4:c,q" }, /a.txt:1:9: "q" is no note/],
  [{ "a.map.txt": "= a\n#x" }, /:2: "x" is no tile.*"tiles: . # x"/],
  [{ "a.map.txt": "= a\n##\n#" }, /:3: the row is 1 wide/],
  [{ "a.map.txt": `= a\n${"#".repeat(256)}` }, /256×1/],
  [{ "a.map.txt": "tiles: . # #\n= a\n#" }, /:1: "#" stands for two/],
  [{ "a.map.txt": "picture p: wall\n= a\n#" }, /:1: the game has no sprite "wall"/],
  [{ "a.map.txt": "tiles: .#o\npicture p: w\n= a\no", "w.txt": "= w\n#" }, /frame for tile 2/],
  [{ "a.table.txt": "= a\n1 2\n3" }, /:3: the row has 1 columns/],
  [{ "a.table.txt": "= a\n1,5" }, /:2: "1,5" is neither/],
  [{ "a.table.txt": "= a\n0.5" }, /:2: "0.5" is neither/],
  [{ "a.table.txt": "1 2" }, /:1: .*"= name"/],
  [{ "a.table.txt": "x: up\ny: up\n= a\nup" }, /:4: "up" is listed at .*:1 and at .*:2/],
  [{ "a.table.txt": "x: a}" }, /:1: "a}" must be letters/],
])("a faulty file is refused with its place (%#)", (files, message) => {
  expect(() => assetsOf(files)).toThrow(message)
})

describe("a tune that is looked for by name", () => {
  const tune = "x:d=4,o=5,b=120:a"

  test.each([
    ["Found.rtttl", "found"],
    ["Cafe\u0301 Door.RTX", "café door"],
    ["cafe_door.txt", "Café-Door"],
    ["drip.rtttl", "drip.rtttl"],
  ])("%s is found as %s", (file, name) => {
    expect([...findTune(folderOf({ [file]: tune }), name)]).toEqual([0x70, 4, 0xf4, 1])
  })

  test("is not confused with a picture, nor picked from two", () => {
    expect(findTune(folderOf({ "drip.txt": "= drip\n#" }), "drip")).toBeUndefined()
    const two = folderOf({ "a b.rtttl": tune, "a-b.txt": tune })
    expect(() => findTune(two, "A B")).toThrow(/are both the tune "A B"/)
  })
})
