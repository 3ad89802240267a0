import { expect, test } from "vitest"
import { liveHeap } from "../../../sim/vm/meters"
import { Rival } from "../../../src/core/contract"
import { packNumbers } from "../../../src/core/numbers"
import largest from "../../../src/games/pairs/largest-saves.json"
import { begin, FOUND, Mode } from "../../../src/games/pairs/rules"
import { launchOf } from "../../../tools/run/modes"
import { atHome, open, powerOn, project } from "../../support/handheld"

const SMALL = [0, 1, 2, 0, 1, 2]
const PLACES = [...Array(20).keys()]
const LARGE = PLACES.map((place) => place >> 1)
const last = (handheld) => handheld.trace.at(-1)
const cardAt = (handheld, place) =>
  handheld.frame.crop((place % 5) * 12, Math.floor(place / 5) * 12, 11, 11)

test("the card at the cursor names the button that turns it", () => {
  expect(open("pairs", { from: { cards: LARGE } }).frame.crop(0, 0, 23, 11)).toShow(`
    .#########.............
    ###########...#######..
    ##.......##..#.......#.
    ##.......##..#.#.#.#.#.
    ##...#...##..#..#.#..#.
    ##..###..##..#.#.#.#.#.
    ##.#####.##..#..#.#..#.
    ##.......##..#.#.#.#.#.
    ##.......##..#.......#.
    ###########...#######..
    .#########.............
  `)
})

test("any two pictures differ in at least a quarter of their pixels, and a pair in none", () => {
  const from = { cards: LARGE, matched: PLACES, cursor: 19 }
  const handheld = open("pairs", { from })
  const pictures = PLACES.slice(0, 19).map((place) => [...cardAt(handheld, place)])
  for (const [a, first] of pictures.entries()) {
    for (const [b, second] of pictures.entries()) {
      const differing = first.filter((pixel, at) => pixel !== second[at]).length
      if (LARGE[a] === LARGE[b]) expect(differing).toBe(0)
      else expect(differing, `${a} and ${b}`).toBeGreaterThan(81 / 4)
    }
  }
})

test("the same card twice is no match, and a third card turns two back first", () => {
  const handheld = open("pairs", { from: { cards: SMALL } }).keys("up up wait:2000")
  expect(last(handheld)).toMatchObject({ showing: [0], matched: [], tries: 0 })
  handheld.keys("right up right up")
  expect(last(handheld)).toMatchObject({ showing: [2], matched: [], tries: 1 })
})

test("Down, then Up 90 ms later with Down still held, moves and turns", () => {
  const handheld = open("pairs", { from: { cards: SMALL } })
  handheld.keys("hold:down wait:60 up release:down wait:300")
  expect(last(handheld)).toMatchObject({ showing: [3] })
  expect(handheld.shows("Paused")).toBe(false)
})

test("the pause pair turns no card, and gives no glimpse of one", () => {
  const pictures = [LARGE, [...LARGE].reverse()].map((cards) => {
    const handheld = open("pairs-fuse", { from: { cards } }).keys("wait:140")
    const [before, seen] = [cardAt(handheld, 0), []]
    handheld.on("frame", () => seen.push(cardAt(handheld, 0)))
    handheld.keys("hold:up wait:20 down release:up wait:300")
    expect(handheld.shows("Paused")).toBe(true)
    expect(cardAt(handheld.keys("left wait:500"), 0)).toShow(before)
    return seen
  })
  expect(pictures[0]).toEqual(pictures[1])
})

test("a cleared board leads to a larger one, and the last to a win", () => {
  const handheld = open("pairs", { from: { cards: SMALL, matched: [1, 2, 4, 5], tries: 4 } })
  expect(last(handheld.keys("up down up wait:2500"))).toMatchObject({ score: 30, tries: 0 })
  expect(last(handheld).cards).toHaveLength(8)
  const picture = handheld.frame.toString()
  expect(handheld.keys("pause wait:300 left wait:1500").frame).toShow(picture)

  const closing = open("pairs", { from: { cards: LARGE, matched: PLACES.slice(2) } })
  expect(closing.keys("up right up wait:3000").shows("You win!")).toBe(true)
})

test("the fuse burns by the clock, whatever is pressed, and stops in a pause", () => {
  const handheld = open("pairs-fuse", { from: { cards: SMALL, seconds: 6 } })
  handheld.keys(`${"up ".repeat(50)} pause wait:20000 left wait:3500`)
  expect(last(handheld).seconds).toBeGreaterThan(0)
  expect(last(handheld.keys("wait:1000")).seconds).toBe(0)
  expect(handheld.keys("wait:3000").shows("Game over")).toBe(true)
})

test("the computer takes its turn without the buttons, and hands it back", () => {
  const handheld = atHome({ launch: { trace: true, seed: 1 } })
    .pick("Pairs")
    .pick("Vs computer")
  handheld.keys("up right up").clock.run(2000, () => handheld.shows("WAIT"))
  const lines = handheld.trace.length
  expect(handheld.keys("down up").trace).toHaveLength(lines)
  handheld.clock.run(20_000, () => handheld.shows("TURN"))
  expect(handheld.trace.slice(lines).map(({ showing }) => showing.length)).toEqual([1, 2, 0])
})

test("a round that the computer ends leaves the heap sound", () => {
  const position = { cards: LARGE, matched: PLACES.slice(2), pairs: [4, 5], turn: 2 }
  const launch = launchOf(project, "pairs", 1, position, Rival.Computer)
  const handheld = powerOn({ launch: { ...launch, rival: Rival.Computer } })
  // A cursor that is no place would be used as an index, which corrupts the VM's array.
  handheld.on("yielded", () => liveHeap(handheld.vm))
  expect(handheld.keys("wait:6000").shows("You lose")).toBe(true)
})

test("largest-saves.json has the sizes of the largest paused game and top scores", () => {
  const table = begin(1, Mode.ForTwo, 1)
  table.random.state = -(2 ** 31)
  Object.assign(table, { tries: 8191, noticed: 2 ** 20 - 1, cards: Array(20).fill(FOUND + 19) })
  const sizeWith = (header, scores) =>
    packNumbers([2 ** 19 - 1, 0, ...header, 1, ...Object.assign(table, { scores }).toState()])
      .length
  const most = 31 * (10 + 2 * 5)
  const sizes = [sizeWith([-Rival.Person, 2 ** 30 - 1], [10, 10]), sizeWith([1, most], [most, 0])]
  expect(Math.max(...sizes)).toBe(largest.pairs.paused)
  expect(JSON.stringify(Array(3).fill([most, "WWWWWWWW"]).flat())).toHaveLength(
    largest.pairs.scores,
  )
})
