import { expect, test } from "vitest"
import { Random } from "../../../src/core/random"
import { Puzzle } from "../../../src/games/2048/rules"
import { HEADINGS } from "../../../src/games/snake/shared/positions.trace"
import { tracer } from "../../../src/games/2048/game.trace"
import { open } from "../../support/handheld"

const board = (...tiles) => [...tiles, ...Array(16 - tiles.length).fill(0)]
const from = (...tiles) => ({ from: { board: board(...tiles) } })
const tileAt = (handheld, cell) => handheld.frame.crop((cell % 4) * 21, 8 + (cell >> 2) * 10, 20, 9)

test.each([
  ["2048", 0, 1],
  ["2048", 0, -2_000_000_000],
  ["2048-plain", 1, 77],
])(
  "%s plays the same on the VM as in Node, with every press in mid-slide",
  (mode, ruleSet, seed) => {
    const puzzle = new Puzzle()
    puzzle.begin(seed, ruleSet)
    const handheld = open(mode, { seed })
    const expected = [tracer.describe(puzzle.save())]
    for (const random = new Random(seed); !puzzle.isOver();) {
      const key = random.below(4)
      puzzle.move(key)
      handheld.keys(HEADINGS[key])
      expected.push(tracer.describe(puzzle.save()))
    }
    expect(expected.length).toBeGreaterThan(30)
    expect(handheld.trace).toEqual(expected)
    expect(handheld.writes).toBe(0)
    expect(handheld.keys("wait:1000").shows("Game over")).toBe(true)
  },
)

test("the smallest and the largest tile", () => {
  const handheld = open("2048", from(2, 131072))
  expect(tileAt(handheld, 0)).toShow(`
    .##################.
    #..................#
    #......####........#
    #.........##.......#
    #.......###........#
    #......##..........#
    #......#####.......#
    #..................#
    .##################.
  `)
  expect(tileAt(handheld, 1)).toShow(`
    .##################.
    ####################
    ###.##...#...#.#.###
    ##..####.#.#.#.#.###
    ###.##...#...#..####
    ###.##.###.#.#.#.###
    ##...#...#...#.#.###
    ####################
    .##################.
  `)
})

test("no two tiles look alike", () => {
  const pictures = Array.from({ length: 17 }, (_, power) =>
    tileAt(open("2048", from(2 << power)), 0),
  )
  expect(new Set(pictures).size).toBe(17)
})

test("a move shows at once, and settles in five frames and 100 ms", () => {
  const handheld = open("2048", from(0, 0, 2, 2))
  const times = []
  const pressedAt = handheld.clock.now
  handheld.on("frame", () => times.push(handheld.clock.now - pressedAt))
  handheld.keys("left wait:2000")
  expect(times).toEqual([0, 25, 50, 75, 100])
  expect(handheld.frame.crop(0, 0, 84, 5)).toShow(
    open("2048", { from: { score: 4 } }).frame.crop(0, 0, 84, 5),
  )
  expect(handheld.shows("4", "tiny")).toBe(true)
})

test("Left, then Right 90 ms later with Left still held, is two moves", () => {
  const handheld = open("2048", from(0, 8))
  handheld.hold("left")
  handheld.keys("wait:90 right wait:200")
  expect(handheld.trace).toHaveLength(3)
  expect(handheld.shows("Paused")).toBe(false)
})

test.each([0, 10, 50])(
  "a pause pair %d ms apart costs no move, and leaves Undo as it was",
  (gap) => {
    const handheld = open("2048", from(0, 8)).keys("down wait:500")
    const before = handheld.frame.toString()
    handheld.hold("left")
    handheld.keys(`wait:${gap} right wait:300`).release("left")
    expect(handheld.shows("Paused")).toBe(true)
    expect(handheld.keys("wait:60 left wait:300").frame).toShow(before)

    const start = open("2048", from(0, 8)).frame.toString()
    expect(handheld.keys("up+down wait:300 right wait:300").frame).toShow(start)
    expect(handheld.keys("up+down wait:300").shows("Undo")).toBe(false)
  },
)

test("the win screen ignores a late press, offers Keep going, and comes only once", () => {
  const handheld = open("2048", from(1024, 1024)).keys("left wait:800 right left")
  handheld.keys("wait:700")
  expect(handheld.shows("You win!") && handheld.shows("KEEP GOING")).toBe(true)
  handheld.keys("right wait:300 down wait:3000")
  expect(handheld.trace.at(-1)).toMatchObject({ won: true, over: false })
  expect(handheld.shows("BEST")).toBe(true)
})

test("a win that is paused before its screen comes is still celebrated", () => {
  const handheld = open("2048", from(1024, 1024)).keys(
    "left wait:100 up+down wait:300 left wait:2000",
  )
  expect(handheld.shows("You win!")).toBe(true)
})

test("a board that was set up by hand can merge beyond what play reaches", () => {
  const handheld = open("2048", from(...Array(16).fill(131072))).keys(
    "left wait:200 left wait:200 up wait:200 up wait:200",
  )
  expect(handheld.trace.at(-1).board[0]).toBe(2 ** 21)
})
