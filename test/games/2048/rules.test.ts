import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { Key } from "../../../src/core/machine"
import { Puzzle, RuleSet, slide, Win } from "../../../src/games/2048/rules"

const KEYS = { up: Key.Up, right: Key.Right, down: Key.Down, left: Key.Left }
const powers = (values) =>
  [...values, ...Array(16).fill(0)].slice(0, 16).map((value) => value && Math.log2(value))
const values = (tiles) => tiles.map((tile) => tile && 2 ** tile)
const sum = (tiles) => values(tiles).reduce((total, value) => total + value, 0)
const STUCK = [2, 4, 2, 4, 4, 2, 4, 2, 2, 4, 2, 4, 4, 2, 4, 2]

function puzzleWith(board, ruleSet = RuleSet.Classic, seed = 1) {
  const puzzle = new Puzzle()
  puzzle.begin(seed, ruleSet)
  if (board) puzzle.tiles = powers(board)
  return puzzle
}

const anyKey = fc.constantFrom(...Object.values(KEYS))
const anyGame = [fc.integer(), fc.array(anyKey, { minLength: 50, maxLength: 300 })] as const
const holds = (property) => fc.assert(property, { seed: 2048 })

test.each([
  [[8, 8, 16, 0], "left", [16, 16, 0, 0], 16],
  [[0, 4, 4, 4], "right", [0, 0, 4, 8], 8],
  [[2, 2, 2, 2], "left", [4, 4, 0, 0], 8],
  [[4, 0, 0, 4], "right", [0, 0, 0, 8], 8],
  [[65536, 65536, 0, 0], "left", [131072, 0, 0, 0], 131072],
])("%j, %s, gives %j", (row, direction, after, gained) => {
  const slid = slide(powers(row), KEYS[direction])
  expect(values(slid.after).slice(0, 4)).toEqual(after)
  expect(slid.gained).toBe(gained)
})

/** The rule as it is told: close the gaps, then merge equal neighbours, starting from the wall. */
function slideLine(line: number[]) {
  const tiles = line.filter(Boolean)
  const slid = []
  while (tiles.length)
    slid.push(tiles[0] === tiles[1] ? tiles.shift() + tiles.shift() : tiles.shift())
  return [...slid, 0, 0, 0, 0].slice(0, 4)
}

test("every line of tiles up to 16 slides by the rule as it is told, in each direction", () => {
  const LINES = {
    left: [4, 5, 6, 7],
    right: [11, 10, 9, 8],
    up: [2, 6, 10, 14],
    down: [15, 11, 7, 3],
  }
  for (const [direction, cells] of Object.entries(LINES)) {
    for (let number = 0; number < 5 ** 4; number++) {
      const line = [...number.toString(5).padStart(4, "0")].map((digit) => (2 ** +digit) & ~1)
      const board = Array.from({ length: 16 }, (_, cell) => line[cells.indexOf(cell)] ?? 0)
      const after = values(slide(powers(board), KEYS[direction]).after)
      expect(cells.map((cell) => after[cell])).toEqual(slideLine(line))
    }
  }
})

test("a slide accounts for every tile and every blank", () => {
  const anyBoard = fc.array(fc.nat(4), { minLength: 16, maxLength: 16 })
  holds(
    fc.property(anyBoard, anyKey, (board, key) => {
      const { after, shifts, blanks, moved } = slide(board, key)
      const landed = Array(16).fill(0)
      values(board).forEach((value, cell) => (landed[cell + shifts[cell]] += value))
      expect(landed).toEqual(values(after))
      expect(blanks.toSorted((a, b) => a - b)).toEqual(
        [...after.keys()].filter((cell) => !after[cell]),
      )
      expect(moved).toBe(String(board) !== String(after))
    }),
  )
})

describe("Classic", () => {
  test("a game starts with two tiles, and one new tile in ten is a 4", () => {
    const starts = Array.from(
      { length: 2000 },
      (_, seed) => puzzleWith(null, RuleSet.Classic, seed).tiles,
    )
    expect(starts.every((tiles) => tiles.filter(Boolean).length === 2)).toBe(true)
    const fours = starts.flat().filter((tile) => tile === 2).length
    expect(fours / 4000).toBeCloseTo(0.1, 1.5)
    expect(new Set(starts.map((tiles) => tiles.findLastIndex(Boolean))).size).toBe(15)
  })

  test("a move adds one tile and scores its merges, or changes nothing at all", () => {
    holds(
      fc.property(...anyGame, (seed, keys) => {
        const puzzle = puzzleWith(null, RuleSet.Classic, seed)
        for (const key of keys) {
          const [before, { score, tiles }] = [puzzle.save(), { ...puzzle }]
          const slid = puzzle.move(key)
          if (!slid) expect(puzzle.save()).toEqual(before)
          else {
            expect([2, 4]).toContain(sum(puzzle.tiles) - sum(tiles))
            expect(puzzle.score).toBe(score + slid.gained)
          }
          expect(puzzle.isOver()).toBe([0, 1, 2, 3].every((way) => !slide(puzzle.tiles, way).moved))
        }
      }),
    )
  })

  test("equal tiles at the end of one row and the start of the next are no neighbours", () => {
    expect(puzzleWith(STUCK).isOver()).toBe(true)
    expect(puzzleWith([4, ...STUCK.slice(1)]).isOver()).toBe(false)
  })
})

describe("Plain", () => {
  test("every press adds a 2, the score is the sum, and a full board is lost", () => {
    holds(
      fc.property(...anyGame, (seed, keys) => {
        const puzzle = puzzleWith(null, RuleSet.Plain, seed)
        for (const key of keys) {
          const expected = sum(puzzle.tiles) + (puzzle.tiles.includes(0) ? 2 : 0)
          puzzle.move(key)
          expect([sum(puzzle.tiles), puzzle.score]).toEqual([expected, expected])
          expect(puzzle.isOver()).toBe(!puzzle.tiles.includes(0))
        }
      }),
    )
  })
})

test.each([RuleSet.Classic, RuleSet.Plain])(
  "2048 wins once, and play goes on (rules %d)",
  (ruleSet) => {
    const puzzle = puzzleWith([1024, 1024, 0, 0, 1024, 0, 0, 0, 0, 0, 0, 0, 1024], ruleSet)
    puzzle.move(Key.Left)
    expect(puzzle.win).toBe(Win.Fresh)
    puzzle.win = Win.Celebrated
    expect(puzzle.move(Key.Up).gained).toBeGreaterThanOrEqual(2048)
    expect(puzzle.win).toBe(Win.Celebrated)
  },
)

test("undo cannot fish: whatever is tried in between, a move gives the same tile again", () => {
  holds(
    fc.property(fc.integer(), anyKey, fc.array(anyKey), (seed, key, tries) => {
      const puzzle = puzzleWith([0, 0, 0, 0, 0, 2, 8], RuleSet.Classic, seed)
      puzzle.move(key)
      const first = puzzle.save()
      for (const other of [...tries, key]) {
        puzzle.load(puzzle.undone())
        expect(puzzle.undone()).toBeUndefined()
        puzzle.move(other)
      }
      expect(puzzle.save()).toEqual(first)
    }),
  )
})
