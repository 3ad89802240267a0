import { expect, test } from "vitest"
import { Random } from "../../src/core/random"
import { drawingOf } from "../../tools/assets/sheet"
import { packSprite } from "../../tools/assets/sprites"
import { hexLiteral } from "../../tools/build/source-text"
import { drawOnVm } from "../support/drawing"

const dice = new Random(1)
const upTo = (count) => [...Array(count).keys()]
const pick = (from) => from[dice.below(from.length)]

const tileSet = (width, height, pixels, count = 5) =>
  upTo(count).map(() => drawingOf(width, height, () => pick(pixels)))
const SETS = {
  solid: tileSet(8, 8, "#."),
  seeThrough: tileSet(8, 8, "#-"),
  masked: tileSet(8, 8, "#.-"),
  every: tileSet(8, 8, "#.", 255),
  small: tileSet(4, 4, "#."),
  smallSeeThrough: tileSet(4, 4, "#-"),
  smallMasked: tileSet(4, 4, "#.-"),
  smallOdd: tileSet(7, 5, "#.", 255),
  dots: tileSet(1, 1, "#."),
  odd: tileSet(5, 11, "#."),
  flat: tileSet(13, 3, "#-"),
  large: tileSet(16, 20, "#."),
}

const mapOf = (columns, rows, tiles) =>
  Uint8Array.from([columns, rows, ...upTo(columns * rows).map(() => pick(tiles))])
const MAPS = {
  full: mapOf(30, 20, [1, 2, 3, 4, 5]),
  // The last two have no frame in most sets.
  holed: mapOf(100, 60, [0, 0, 1, 2, 3, 4, 5, 6, 255]),
  tiny: mapOf(3, 2, [1, 2, 9]),
  oneHole: mapOf(21, 12, [1, 2, 3]).with(-1, 0),
  largest: mapOf(255, 224, upTo(256)),
}

const STRIPES = 0x5b

/** Draws each [map, set, x, y, background], on the real VM. */
async function draw(calls) {
  const flat = calls.flatMap(([map, set, x, y, background = STRIPES]) => [
    Object.keys(MAPS).indexOf(map) + 256 * background,
    Object.keys(SETS).indexOf(set),
    2 * x,
    2 * y,
  ])
  return drawOnVm(`
    import { ChangingMap, drawMap, Game } from "pocket-brick"
    import { prepareAtStart } from "../src/ui/tile-map"
    const MAPS = [${Object.values(MAPS).map(hexLiteral).join()}]
    const SETS = [${Object.values(SETS).map(packSprite).map(hexLiteral).join()}]
    const CALLS = ${hexLiteral(new Uint8Array(Int16Array.from(flat).buffer))}
    async function run(map: Buffer, tiles: Buffer, x: number, y: number, background = ${STRIPES}) {
      screen.buffer.fillAt(0, 504, background)
      await before()
      drawMap(map, tiles, x, y)
      await after()
    }
    function startWith(tileSets: Buffer[]) {
      const game = { start: () => {} } as unknown as Game
      prepareAtStart(game, tileSets)
      game.start(0, [])
    }
    startWith(SETS.slice(0, 3))
    for (let at = 0; at < CALLS.length; at += 8) {
      if (at === ${8 * 3 * 128}) startWith([SETS[3]])
      await run(MAPS[CALLS[at]], SETS[CALLS[at + 2]], CALLS.getAt(at + 4, "i16") / 2, CALLS.getAt(at + 6, "i16") / 2, CALLS[at + 1])
    }
    const played = new ChangingMap(MAPS[1])
    for (let column = 0; column < 100; column++) {
      for (let row = 0; row < 60; row++) if (played.at(column, row) === 2) played.set(column, row, 0)
      await ds.sleep(1)
    }
    played.set(3, 2, 5)
    await ds.sleep(1)
    const loaded = new ChangingMap(MAPS[1])
    await before()
    loaded.load(played.save())
    await after()
    startWith([SETS[0]])
    await run(loaded.tiles, SETS[0], -7, -7)
    for (const tiles of [SETS[0], SETS[5]]) {
      const changing = Buffer.from(MAPS[0])
      await run(changing, tiles, 0, 0)
      changing[2] = 0
      await run(changing, tiles, 0, 0)
    }`)
}

/** The same picture, worked out pixel by pixel. */
function expected(map, frames, left, top, background = STRIPES) {
  const [width, height] = [frames[0][0].length, frames[0].length]
  const isSolid = !frames.flat().join().includes("-")
  return drawingOf(84, 48, (screenX, screenY) => {
    const [x, y] = [screenX - Math.trunc(left), screenY - Math.trunc(top)]
    const [column, row] = [Math.floor(x / width), Math.floor(y / height)]
    const isInside = x >= 0 && y >= 0 && column < map[0] && row < map[1]
    const tile = isInside && map[2 + column * map[1] + row]
    const pixel = tile && (frames[tile - 1]?.[y % height][x % width] ?? ".")
    if (pixel === "#" || (pixel && isSolid)) return pixel
    return (background >> (screenY & 7)) & 1 ? "#" : "."
  }).join("\n")
}

const EIGHTS = ["solid", "seeThrough", "masked", "every"]
const scrolled = EIGHTS.flatMap((set) =>
  ["full", set === "every" ? "largest" : "holed"].flatMap((map) =>
    upTo(64).map((offset) => [
      map,
      set,
      -8 * dice.below(15) - (offset & 7),
      -8 * dice.below(12) - (offset >> 3),
    ]),
  ),
)
const PLACES = [
  [0, 0],
  [-3, -2],
  [-7.5, -9.5],
  [13.5, 5],
  [-21, 30],
  [83, 47],
  [84, 0],
  [0, 48],
  [-380, -215],
  [-2000, -1770],
  [-9000, -9000],
  [500, -1],
]
const anywhere = Object.keys(MAPS).flatMap((map) =>
  PLACES.flatMap(([x, y]) => Object.keys(SETS).map((set) => [map, set, x, y])),
)
const onBlank = anywhere.filter(([, set]) => set === "small").map((call) => [...call, 0])
const gliding = (map, set, background) =>
  upTo(16).map((step) => [map, set, -step, -step, background])
const GLIDES = [
  gliding("full", "small", STRIPES),
  gliding("holed", "small", 0),
  gliding("full", "smallSeeThrough", STRIPES),
]
const calls = [...scrolled, ...GLIDES.flat(), ...anywhere, ...onBlank]
const results = await draw(calls)

test("tiles of any size and kind are drawn wherever the map is, and one with no frame has no ink", () => {
  calls.forEach(([map, set, x, y, background], index) => {
    expect(results[index].frame.toString(), calls[index].join()).toBe(
      expected(MAPS[map], SETS[set], x, y, background),
    )
  })
})

test("a screen of 8×8 tiles takes at most 1,000 ops, the first time, at every offset and after any jump", () => {
  const counts = results.slice(0, scrolled.length).map(({ ops }) => ops)
  expect(counts).toHaveLength(EIGHTS.length * 128)
  expect(Math.max(...counts)).toBeLessThanOrEqual(1000)
})

test("4×4 tiles take at most 2,400 ops, and 200 until they have scrolled by a whole tile", () => {
  // The first call of each glide may have to prepare its tile set.
  for (const call of GLIDES.flatMap((glide) => glide.slice(1))) {
    const isNewTile = call[2] % 4 === 0
    expect(results[calls.indexOf(call)].ops, call.join()).toBeLessThanOrEqual(
      isNewTile ? 2400 : 200,
    )
  }
})

test("a map in the heap is drawn as it is now", () => {
  const maps = [MAPS.full, MAPS.full.with(2, 0)]
  expect(results.slice(-4).map(({ frame }) => frame.toString())).toEqual(
    [SETS.solid, SETS.smallSeeThrough].flatMap((set) =>
      maps.map((map) => expected(map, set, 0, 0)),
    ),
  )
})

test("hundreds of changes are saved and loaded in short slices, and drawn in 1,000 ops", () => {
  const [saving, drawing] = results.slice(-6)
  const changed = MAPS.holed.map((tile) => (tile === 2 ? 0 : tile)).with(2 + 3 * 60 + 2, 5)
  expect(saving.ops).toBeGreaterThan(20_000)
  expect(saving.longest).toBeGreaterThan(0)
  expect(saving.longest).toBeLessThanOrEqual(3000)
  expect(drawing.frame.toString()).toBe(expected(changed, SETS.solid, -7, -7))
  expect(drawing.ops).toBeLessThanOrEqual(1000)
})
