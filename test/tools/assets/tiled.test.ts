// The maps and tile sets in test/fixtures/tiled were written by Tiled 1.8.2, with --export-map.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { placeIn, placesIn } from "../../../src/core/places"
import { folderAssets } from "../../../tools/assets/folder"
import { packMap } from "../../../tools/assets/maps"
import { packSprite } from "../../../tools/assets/sprites"
import { listFiles } from "../../../tools/files"
import { folderWith } from "../../support/folder"

const FIXTURES = join(import.meta.dirname, "../../fixtures/tiled")
const fixture = (name) => readFileSync(join(FIXTURES, name))
const SHARED = ["blocks.png", "blocks.tsx", "blocks.tsj", "bat.tx"]
const NAMES =
  "CAVE_MAP CAVE_GROUND_MAP CAVE_COINS_GEMS_MAP CAVE_GROUND_2_MAP CAVE_PLACES CAVE_TILES BLOCKS"

/** What the game's code gets, with a map under the name `cave`. */
function built(
  name,
  { edit = (text) => text, code = NAMES, files = SHARED, as = "cave", replaced = {} } = {},
) {
  const folder = folderWith("{}", {
    ...Object.fromEntries(files.map((file) => [file, fixture(file)])),
    ...replaced,
    [as + name.slice(-4)]: edit(fixture(name).toString()),
    "game.ts": code,
  })
  const { device, warnings } = folderAssets(folder)
  const values = [...device.matchAll(/^export const (\S+) = (?:hex`(.*)`|(.*))/gm)].map(
    ([, name, hex, json]) => [
      name,
      hex ? Uint8Array.from(Buffer.from(hex, "hex")) : JSON.parse(json),
    ],
  )
  return { ...Object.fromEntries(values), warnings, device }
}

const mapOf = (rows) => packMap({ tiles: rows.split(" ").map((row) => [...row].map(Number)) })
const TILES = packSprite(
  ["#### #### #### ####", "-##- #--# #--# -##-", "#--- -#-- --#- ---#"].map((tile) =>
    tile.split(" "),
  ),
)

test.each(listFiles(FIXTURES, "").filter((name) => /\.tm/.test(name)))(
  "%s gives its layers, places and tiles",
  (name) => {
    const assets = built(name)
    expect(assets).toMatchObject({
      CAVE_MAP: mapOf("1200 0020 1113"),
      CAVE_GROUND_MAP: mapOf("1000 0000 1111"),
      CAVE_COINS_GEMS_MAP: mapOf("0200 0020 0003"),
      CAVE_GROUND_2_MAP: mapOf("0003 0000 0000"),
      CAVE_TILES: TILES,
      BLOCKS: TILES,
      warnings: [],
    })
    const places = assets.CAVE_PLACES
    const properties = { speed: 1.5, asleep: true, says: 'Hi,\n"you"' }
    const bats = [
      { name: "big bat", x: 5, y: 2, width: 3, height: 2, properties },
      { name: "", x: 9, y: 4, width: 4, height: 4, properties: {} },
    ]
    expect([placesIn(places, "bat"), placesIn(places, "Enemies")]).toEqual([bats, bats])
    expect(placeIn(places, "start")).toMatchObject({ x: 2, y: 6 })
    expect(() => placeIn(places, "big")).toThrow('no place named "big"')
  },
)

test("a byte-order mark, CRLF, and the word that Tiled 1.9 has for a type make no difference", () => {
  const edit = (text) =>
    "\ufeff" + text.replaceAll("\n", "\r\n").replace(/type(":|=)"bat"/, 'class$1"bat"')
  for (const name of ["csv.tmx", "csv.tmj"]) expect(built(name, { edit })).toEqual(built(name))
})

test("a map needs no tile set unless the code names its tiles, which are then made ready early", () => {
  const files = ["bat.tx"]
  expect(built("csv.tmx", { files, code: "CAVE_MAP" }).CAVE_MAP).toEqual(mapOf("1200 0020 1113"))
  expect(() => built("csv.tmx", { files })).toThrow(
    /cave.tmx: its tile set ".*blocks.tsx" does not exist/,
  )
  expect(built("csv.tmx", { code: "drawMap(f(CAVE_MAP, 1),\n BLOCKS, 0, 0)" }).device).toContain(
    "return [BLOCKS]",
  )
})

test.each([
  ["", 8, 4],
  ["topleft", 8, 8],
  ["center", 6, 6],
  ["bottomright", 4, 4],
])("a tile object has its tile's class and properties, and is aligned %j", (alignment, x, y) => {
  const tile = `<tile id="1" type="foe"><properties>
    <property name="lives" type="int" value="3"/><property name="speed" type="int" value="1"/>
    </properties></tile>`
  const aligned = alignment && `objectalignment="${alignment}"`
  const set = String(fixture("blocks.tsx"))
    .replace("margin", `${aligned} margin`)
    .replace("</tileset>", `${tile}$&`)
  const mirrored = `<object gid="${2 ** 31 + 2}" x="8" y="8" width="4" height="4">
    <properties><property name="speed" type="int" value="2"/></properties></object>`
  const { CAVE_PLACES } = built("csv.tmx", {
    edit: (text) => text.replace('<object id="3"', `${mirrored}$&`),
    replaced: { "blocks.tsx": set },
  })
  expect(placesIn(CAVE_PLACES, "foe")).toMatchObject([{ x, y, properties: { lives: 3, speed: 2 } }])
  // This one comes from a template, which has a class of its own.
  expect(placesIn(CAVE_PLACES, "bat")[1]).toMatchObject({ x: x + 1, y, properties: { speed: 1 } })
})

test("a name may be in another alphabet", () => {
  expect(built("csv.tmx", { as: "Пещера", code: "ПЕЩЕРА_MAP" })).toHaveProperty("ПЕЩЕРА_MAP")
})

test.each([
  [
    "csv.tmx",
    "0,2,0,0",
    "0,2147483650,0,0",
    /"Coins & gems" has a flipped or rotated tile at column 1, row 0/,
  ],
  ["csv.tmx", "0,2,0,0", "0,256,0,0", /has tile 256 at column 1, row 0/],
  ["csv.tmx", "0,2,0,0", "0,2,0", /"Coins & gems" is damaged/],
  ["csv.tmx", "orthogonal", "isometric", /the map is "isometric"/],
  ["csv.tmx", 'width="4"', 'width="256"', /the map is 256×3/],
  ["csv.tmx", "</map>", "", /the XML is damaged/],
  ["csv.tmx", 'tileheight="4"', 'tileheight="8"', /a tile of 4×4 on a grid of 4×8/],
  ["csv.tmx", /[^]*/, "", /the file is empty/],
  ["csv.tmj", '"layers"', '"sheets"', /no map of Tiled's: "layers" is missing/],
  ["csv.tmj", '"group"', '"Group"', /"layers.1.type" is missing or wrong/],
  ["zlib.tmx", /eJ/, "AA", /"Ground" is damaged/],
  ["zstd.tmj", "zstd", "lzma", /compressed with "lzma"/],
  ["endless.tmx", 'chunk x="-16"', 'chunk x="-1600"', /Keep each side from 1 to 255/],
])("%s with %s as %s is refused by name and cause", (name, from, to, cause) => {
  const edit = (text) => text.replace(from, to)
  expect(() => built(name, { edit })).toThrow(new RegExp(`cave\\.tm.: .*${cause.source}`))
})

test("a map that the code does not name stops no build", () => {
  const edit = (text) => text.replace("orthogonal", "hexagonal")
  expect(built("csv.tmx", { edit, code: "", files: [] }).warnings).toEqual([
    expect.stringMatching(/cave.tmx: the map is "hexagonal".* It is not built in/),
  ])
})
