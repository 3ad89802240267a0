import { expect, test } from "vitest"
import { storedSize } from "../../lib/saves/flash-store"
import { NOTE_BYTES, NOTE_COUNT } from "../../src/core/notes"
import { packNumbers } from "../../src/core/numbers"
import { Puzzle } from "../../src/games/2048/rules"
import { Duel } from "../../src/games/snake/duel/rules"
import { SnakeTwo } from "../../src/games/snake/snake-two/rules"
import {
  knownRecords,
  LARGEST as PAYLOADS,
  storeRoom,
  storeWarnings,
} from "../../tools/build/store-room"
import { loadProject } from "../../tools/project"
import { compileStory, worstSaveBytes } from "../../tools/story/compile"
import { folderWith } from "../support/folder"
import { playAnEvening } from "../support/evening"
import { powerOn, project } from "../support/handheld"

// Each record with every field at its largest.

const STORE = 8192
const PLAYERS = 5
const HEADER = 5
const LARGEST = {
  salt: 2 ** 19 - 1,
  hash: 2 ** 23 - 1,
  version: 2 ** 20 - 1,
  dice: -(2 ** 31),
  cell: 19 * 16 + 8,
}
const NAME = "WWWWWWWW"
/** 173 foods at level 9, and a bonus of 90 with every fifth. */
const SNAKE_SCORE = 173 * 9 + 35 * 90
/** The most that 2048 allows. */
const PUZZLE_SCORE = 3_932_100

const json = (value) => JSON.stringify(value).length
const slot = (score, options, state) =>
  packNumbers([LARGEST.salt, 0, 1, score, ...options, ...state]).length
const scores = (score) => json(Array(3).fill([score, NAME]).flat())

const { cell, dice } = LARGEST
const snake = [
  4,
  SNAKE_SCORE,
  cell,
  9,
  5,
  48,
  cell,
  7,
  dice,
  cell,
  cell,
  180,
  255,
  ...Array(20).fill(2 ** 27 - 1),
]
const position = [PUZZLE_SCORE, 2, dice, ...Array(16).fill(17)]
const puzzle = [1, ...position, ...position]

/** The pattern of the keys, how many there can be, and the largest payload. */
const RECORDS = [
  [/^prefs$/, 1, json([1, 15, 1, 4, -1])],
  [/^player[0-3]$/, 4, json([NAME, LARGEST.salt, LARGEST.hash, 1, "eleven-char"])],
  [/^player4$/, 1, json(["", 0, 0, 0, "eleven-char"])],
  [
    /^index0$/,
    1,
    json([
      10 ** 9,
      ["tail-bite", "snake", "2048", "comet", "dragon", "dungeon"].map((id) => [id, 1, 0]),
    ]),
  ],
  [/^s[01]tail-bite$/, 2, scores(1790)],
  [/^s0snake$/, 1, scores(SNAKE_SCORE)],
  [/^s[01]2048$/, 2, scores(PUZZLE_SCORE)],
  [/^[0-4](tail-bite|snake)$/, 2 * PLAYERS, slot(SNAKE_SCORE, [8, 5], snake)],
  [/^[0-4]2048$/, PLAYERS, slot(PUZZLE_SCORE, [1], puzzle)],
] as const

const room = (count, payload) => count * storedSize(HEADER + payload)
const sum = (sizes) => sizes.reduce((total, size) => total + size, 0)
const own = sum(RECORDS.map(([, count, payload]) => room(count, payload)))

test("the largest records have the shape of the real ones", () => {
  expect(new SnakeTwo().save()).toHaveLength(snake.length)
  const moved = new Puzzle()
  moved.begin(1, 1)
  moved.move(0)
  expect(moved.save()).toHaveLength(puzzle.length)
  const listings = project.games.size + 2 * project.stories.length
  for (const [key, record] of playAnEvening(powerOn()).saves) {
    const payload = /^index\d$/.test(key)
      ? PAYLOADS.catalogueHeader + Math.min(8, listings) * PAYLOADS.listing
      : RECORDS.find(([pattern]) => pattern.test(key))[2]
    expect(record.length, key).toBeLessThanOrEqual(HEADER + payload)
  }
})

test("players, settings, scores and paused games fit in a third of the store", () => {
  const [, , catalogue] = RECORDS.find(([pattern]) => pattern.test("index0"))
  expect(own - room(1, catalogue)).toBeLessThanOrEqual(STORE / 3)
})

test("stories and notes leave a sixth for users' games, and a quarter to spare", () => {
  const storyHeader = packNumbers([LARGEST.salt, LARGEST.version, 0, 0]).length
  const stock = project.stories.filter((file) => /(dragon|dungeon)\.ink$/.test(file))
  const stories = sum(
    stock.map((file) => room(PLAYERS, storyHeader + worstSaveBytes(compileStory(file)))),
  )
  const notes = room(NOTE_COUNT, NOTE_BYTES)
  expect(notes).toBeLessThanOrEqual(STORE / 6)
  expect(own + stories + notes + STORE / 6).toBeLessThanOrEqual(STORE * 0.75)
})

test("the build counts the records at those sizes", () => {
  const largest = (key) => RECORDS.find(([pattern]) => pattern.test(key))[2]
  expect(PAYLOADS).toMatchObject({
    prefs: largest("prefs"),
    player: largest("player0"),
    storyHeader: packNumbers([LARGEST.salt, LARGEST.version, 0, 0]).length,
    kept: packNumbers([LARGEST.salt, ...Array(8).fill(LARGEST.dice)]).length,
  })
  const counted = [...project.games].flatMap(([id, game]) => {
    const known = knownRecords(id, game)
    // The other games' own tests hold them to their sizes.
    const isListed = RECORDS.some(([pattern]) => pattern.test(`0${id}`))
    return isListed ? [[id, known.paused, known.scores]] : []
  })
  expect(counted.length).toBeGreaterThan(2)
  expect(counted).toEqual(counted.map(([id]) => [id, largest(`0${id}`), largest(`s0${id}`)]))
})

test("the build counts a paused duel at its largest", () => {
  const snakeOfTwo = [cell, cell, 180, 255]
  const duel = [...Array(20).fill(2 ** 27 - 1), ...snakeOfTwo, ...snakeOfTwo, cell, dice, 1800, 1]
  expect(new Duel(1, false).save()).toHaveLength(duel.length)
  const tally = 2 ** 30 - 1
  expect(knownRecords("duel", project.linkGames.get("duel")).paused).toBe(slot(tally, [1], duel))
})

test("all that is stock fits the store, so its build has no warning", () => {
  expect(storeWarnings(project)).toEqual([])
})

test("the build warns when the saves can outgrow the store, and says what takes the room", () => {
  const sums = Array.from({ length: 30 }, (_, i) => `v${i}`)
  const tale = [
    ...sums.map((name) => `VAR ${name} = 2000000000`),
    ...sums.map((name) => `~ ${name} = ${name} + 1`),
    `* [On] ${sums.map((name) => `{${name}}`).join(" ")}`,
    "-> END",
  ].join("\n")
  const withTales = (count, link) => {
    const stories = Array.from({ length: count }, (_, i) => `tale${i}.ink`)
    const files = Object.fromEntries(stories.map((name) => [name, tale]))
    return loadProject(folderWith({ games: ["snake"], stories, link }, files))
  }
  expect(storeWarnings(withTales(4, true))).toEqual([])
  expect(storeWarnings(withTales(5, true))).toEqual([
    expect.stringMatching(/duel 760.*, as "link": \{"duel":false\} does\.$/),
  ])
  expect(storeWarnings(withTales(5, { duel: false }))).toEqual([])
  const crowded = withTales(6, { duel: false })
  expect(storeWarnings(crowded)).toEqual([
    expect.stringContaining(
      `${storeRoom(crowded).total.toLocaleString("en")} bytes of its 8,120 (tale0 1,0`,
    ),
  ])
})
