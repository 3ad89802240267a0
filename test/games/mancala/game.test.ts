import { expect, test } from "vitest"
import { Rival } from "../../../src/core/contract"
import { packNumbers } from "../../../src/core/numbers"
import { choosePit } from "../../../src/games/mancala/computer-rules"
import largest from "../../../src/games/mancala/largest-saves.json"
import { sow } from "../../../src/games/mancala/rules"
import { atHome, open, powerOn } from "../../support/handheld"
import { LinkedHandheld } from "../../support/linked"

const passed = () =>
  atHome({ launch: { trace: true } })
    .pick("Mancala")
    .pick("Pass and play")
const pits = (handheld) => handheld.trace.at(-1).pits.join(" ")

test("the hand sows seed by seed, and a press hurries it without making a move", () => {
  const handheld = passed().keys("right right up wait:300")
  expect(handheld.frame.crop(32, 26, 29, 15)).toShow(`
    #.......###.......###.......#
    .........#.##...##.#..##.##..
    .........#.##...##.#..##.##..
    .........#...##....#.........
    .........#...##....#..##.##..
    .........#.##..##..#..##.##..
    .........#.##..##..#.........
    #.......###.......###.......#
    #############################
    .............................
    ...###.......###.......#.#...
    ...#.#.......#.........#.#...
    ...#.#.......###.......###...
    ...#.#.........#.........#...
    ...###.......###.........#...
  `)
  expect(handheld.keys("up wait:200").shows("AGAIN!")).toBe(true)
  expect(handheld.trace).toEqual([
    { pits: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], turn: 1, cursor: 0 },
    { pits: [4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0], turn: 1, cursor: 2 },
  ])
  expect(handheld.keys("wait:400 up").shows("EMPTY!")).toBe(true)
  expect(handheld.trace).toHaveLength(2)
})

test("Up, pressed again and again to hurry the hand, does not make the next move", () => {
  const hurry = "up wait:150 ".repeat(12)
  const handheld = passed().keys(`up ${hurry}`)
  expect(pits(handheld)).toBe("0 5 5 5 5 4 0 4 4 4 4 4 4 0")
  expect(pits(handheld.keys("wait:400 up"))).toBe("0 5 5 5 5 4 0 0 5 5 5 5 4 0")
  expect(pits(handheld.keys(`${hurry} right up`))).toBe("0 0 6 6 6 5 1 0 5 5 5 5 4 0")

  const from = { pits: [4, 4, 4, 4, 4, 4, 0, 0, 0, 0, 0, 8, 0, 16], turn: 2 }
  const alone = open("mancala", { from }).keys(`wait:1000 ${hurry} ${hurry}`)
  expect(pits(alone)).toBe("5 5 5 5 5 5 0 0 0 0 0 0 1 17")
})

test("passed between two, Left moves the hand left along the top row too", () => {
  const handheld = passed().keys("up wait:1500 left up")
  expect(pits(handheld)).toBe("0 5 5 5 5 4 0 4 0 5 5 5 5 0")
})

test("what is drawn bit by bit is what a whole drawing shows", () => {
  const from = { pits: [1, 0, 3, 14, 0, 0, 9, 2, 0, 5, 6, 7, 0, 1], cursor: 3 }
  const handheld = open("mancala", { from }).keys("up wait:20000 right")
  const picture = handheld.frame.crop(0, 0, 84, 42)
  expect(handheld.keys("pause wait:300 left wait:1500").frame.crop(0, 0, 84, 42)).toShow(picture)
})

test("the pause pair takes back the sowing that it began", () => {
  const handheld = passed()
  const before = handheld.frame.toString()
  handheld.keys("hold:up wait:10 down release:up wait:300")
  expect(handheld.shows("Paused")).toBe(true)
  expect(handheld.keys("left wait:3000").frame).toShow(before)
})

test.each([
  [[0, 0, 0, 0, 0, 1, 24, 3, 0, 4, 0, 0, 0, 16], 5, "You win!"],
  [[0, 0, 0, 0, 0, 1, 20, 3, 0, 4, 0, 0, 0, 20], 5, "You lose"],
  [[1, 0, 0, 0, 0, 0, 21, 4, 0, 0, 0, 2, 0, 20], 0, "Draw"],
])("the last seeds of %j go to their stores, and the stores decide", (from, cursor, result) => {
  const handheld = open("mancala", { from: { pits: from, cursor } }).keys("up")
  handheld.clock.run(5000, () => handheld.shows("GAME OVER"))
  const last = handheld.trace.at(-1).pits
  expect(last[6] + last[13]).toBe(48)
  expect(handheld.shows(`${last[6]}`, "tiny") && handheld.shows(`${last[13]}`, "tiny")).toBe(true)
  expect(handheld.keys("up wait:3000").shows(result)).toBe(true)
})

test("the fifth level thinks while its hand moves, can be paused, and plays as in Node", async () => {
  const board = [4, 0, 1, 1, 7, 7, 2, 5, 0, 0, 7, 6, 6, 2, 1]
  const launch = { game: "mancala", options: [4], state: [...board, 0, 0, 77], trace: true }
  const handheld = new LinkedHandheld({ launch }).boot()
  const pictures = new Set()
  handheld.on("frame", () => pictures.add(handheld.frame.toString()))
  expect(handheld.keys("up left+right wait:300").shows("Paused")).toBe(true)
  pictures.clear()
  handheld.keys("left")
  handheld.clock.run(5000, () => handheld.trace.length > 1)
  expect(pictures.size).toBeGreaterThan(2)
  sow(board, await choosePit(board, 4, 77, async () => {}))
  expect(handheld.trace[1].pits).toEqual(board.slice(0, 14))
  expect(handheld.longestSlice).toBeLessThanOrEqual(4000)
})

test("a match is continued after the power was off, from the middle of a move", () => {
  const { saves } = passed().keys("up wait:200 pause wait:500")
  const handheld = powerOn({ saves, launch: { trace: true } }).keys("right wait:500")
  handheld.pick("Mancala").pick("Continue").keys("wait:1000 up")
  expect(pits(handheld)).toBe("0 5 5 5 5 4 0 0 5 5 5 5 4 0")
})

test("largest-saves.json has the size of the largest paused match", () => {
  const header = [2 ** 19 - 1, 0, -Rival.Person, 2 ** 30 - 1, 4]
  const state = [...Array(14).fill(48), 1, 5, 5, -(2 ** 31)]
  const handheld = new LinkedHandheld({ launch: { game: "mancala" } }).boot()
  expect(handheld.calls[0].state).toHaveLength(state.length)
  expect(packNumbers([...header, ...state])).toHaveLength(largest.mancala.paused)
})
