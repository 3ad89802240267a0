import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, test } from "vitest"
import { tileAt } from "../../src/core/art-format"
import { buildSimulator } from "../../tools/build/program"
import { writeWhole } from "../../tools/files"
import { loadProject } from "../../tools/project"
import { powerOn } from "../support/handheld"

const FILES = {
  "art.txt": `
    = solid\n#.\n.#
    = ink\n#-\n-#
    = masked\n#.- ...\n-.# --#
    = ring\n###\n#.#\n##-
    = dot\n#
    = tiles\n## #.\n## ..
    = hills-backdrop\n#--\n##-`,
  "maps.map.txt": "tiles: . # o\n= room\n#.o\n.o#",
  "music.rtttl": "x:d=4,o=4,b=600:a,a5,a6",
  "effect.rtttl": "x:d=4,o=3,b=600:a,a",
}

// Each scene is a state of one game, so that the file needs one build.
const GAME = `
import { clearScreen, drawBackdrop, drawMap, drawSprite, frameCount, framesOf, Game, Key, overlaps, playMusic,
  playTune, screen, stopMusic } from "pocket-brick"
import { DOT, EFFECT_TUNE, HILLS_BACKDROP, INK, MASKED, MUSIC_TUNE, RING, ROOM_MAP, SOLID, TILES } from "./assets"
let scene = 0
function draw(): void {
  clearScreen()
  if (scene === 0) {
    screen.fill(1)
    drawSprite(SOLID, 0, 0)
    drawSprite(INK, 3, 0)
    drawSprite(MASKED, 6, 0)
    drawSprite(MASKED, 10.5, 0.5, 1.5)
    drawSprite(MASKED, -1, 7)
    drawSprite(MASKED, 20, -1)
    drawSprite(MASKED, 82, 47)
  } else if (scene === 1) {
    screen.set(83, 47, 1)
    const answers = [overlaps(RING, DOT, 1, 1), overlaps(RING, DOT, 2, 2), overlaps(INK, INK, 1, 0),
      overlaps(INK, INK, -1, -1), overlaps(DOT, MASKED, 0, -1), overlaps(DOT, MASKED, -1, -1, 0, 1),
      overlaps(DOT, MASKED, -2, -1, 0, 1), overlaps(DOT, DOT, 60, 0)]
    for (let i = 0; i < answers.length; i += 1) screen.set(i, 0, +answers[i])
    screen.fillRect(0, 1, frameCount(MASKED) + frameCount(TILES) + frameCount(INK), 1, 1)
    screen.drawImage(framesOf(MASKED, 2)[1], 0, 2)
  } else {
    drawBackdrop(HILLS_BACKDROP, 301, 0)
    drawBackdrop(HILLS_BACKDROP, -1, 2)
    drawMap(ROOM_MAP, TILES, 0, 10)
    drawMap(ROOM_MAP, TILES, -3, 45)
  }
}
function press(key: Key): void {
  if (key === Key.Up) playMusic(MUSIC_TUNE)
  if (key === Key.Right) playTune(EFFECT_TUNE)
  if (key === Key.Down) stopMusic()
}
export const game: Game = { id: "extra", title: "Extra", icon: DOT, help: "", draw, press,
  start: () => {}, save: () => [scene], load: (state) => { scene = state[0] } }
`

const folder = mkdtempSync(join(tmpdir(), "art-"))
for (const [name, text] of Object.entries({ ...FILES, "game.ts": GAME })) {
  writeWhole(join(folder, "extra", name), text)
}
writeWhole(join(folder, "devicescript.json"), '{ "games": ["./extra"], "link": false }')
const program = await buildSimulator(loadProject(folder))
rmSync(folder, { recursive: true })
const scene = (number) => powerOn({ program, launch: { game: "extra", state: [number] } })

test("a sprite leaves what is under its see-through pixels alone, at every edge", () => {
  const { frame } = scene(0)
  expect(frame.crop(0, 0, 24, 3)).toShow(`
    #.#####.##...########.##
    .######.################
    ########################
  `)
  expect(frame.crop(0, 6, 3, 4)).toShow(`
    ###
    .##
    .##
    ###
  `)
  expect(frame.crop(81, 46, 3, 2)).toShow(`
    ###
    ##.
  `)
})

test("sprites overlap by their solid pixels, and frames are counted without their masks", () => {
  expect(scene(1).frame.crop(0, 0, 8, 4)).toShow(`
    #..#..#.
    #####...
    ........
    ..#.....
  `)
})

test("a backdrop repeats in either direction, and a map is drawn as far as it is in view", () => {
  const { frame } = scene(2)
  expect(frame.crop(76, 0, 8, 4)).toShow(`
    .#..#..#
    .##.##.#
    #..#..#.
    ##.##.##
  `)
  expect(frame.crop(0, 10, 8, 5)).toShow(`
    ##..#...
    ##......
    ..#.##..
    ....##..
    ........
  `)
  expect(frame.crop(0, 45, 4, 3)).toShow(`
    .#..
    ....
    .##.
  `)
})

test("tileAt takes fractions, and is 0 outside the map", () => {
  const map = Buffer.of(2, 2, 1, 2, 3, 4)
  const places = [
    [1.5, 0.5],
    [0, 1],
    [0, 2],
    [1, -0.5],
    [2, 0],
  ]
  expect(places.map(([column, row]) => tileAt(map, column, row))).toEqual([3, 2, 0, 0, 0])
})

test("music loops, gives way to a tune, goes on from its next note, and stops", () => {
  const handheld = scene(2)
  const tap = (button, ms) =>
    handheld.keys(`hold:${button} wait:20 release:${button} wait:${ms - 20}`)
  tap("up", 250)
  tap("up", 100)
  tap("right", 450)
  tap("down", 1000)
  const octaves = handheld.tones.map(({ hertz }) => 4 + Math.round(Math.log2(hertz / 440)))
  expect(octaves).toEqual([4, 5, 6, 4, 3, 3, 5, 6, 4])
})
