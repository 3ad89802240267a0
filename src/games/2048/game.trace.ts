import { quote, refusePosition, scoredFields, type Tracer } from "pocket-brick/trace"
import { CELLS, Puzzle, RuleSet, Win, WINNING_TILE } from "./rules"

const TILE_VALUES = Array.from({ length: 18 }, (_, power) => (power ? 2 ** power : 0))

export const tracer: Tracer = {
  modes: { "2048": [0], "2048-plain": [1] },

  describe(state) {
    const puzzle = new Puzzle()
    puzzle.load(state)
    const board = puzzle.tiles.map((tile) => (tile ? 2 ** tile : 0))
    return { board, score: puzzle.score, won: puzzle.win !== Win.NotYet, over: puzzle.isOver() }
  },

  stateFrom(position, seed, [ruleSet]) {
    const { score, won } = scoredFields(position, ["board"])
    const puzzle = new Puzzle()
    puzzle.begin(seed, ruleSet)
    if ("board" in position) puzzle.tiles = parseBoard(position.board)
    const sum = puzzle.tiles.reduce((total, tile) => total + TILE_VALUES[tile], 0)
    puzzle.score = puzzle.ruleSet === RuleSet.Plain ? sum : (score ?? 0)
    const hasWon = won ?? puzzle.tiles.some((tile) => tile >= WINNING_TILE)
    puzzle.win = hasWon ? Win.Celebrated : Win.NotYet
    return puzzle.save()
  },

  isStep: (event) => event === "press",
}

function parseBoard(board: unknown): number[] {
  if (!Array.isArray(board) || board.length !== CELLS) {
    return refusePosition(`"board" must be a list of ${CELLS} tiles, row by row.`)
  }
  return board.map((value: number) =>
    TILE_VALUES.includes(value)
      ? TILE_VALUES.indexOf(value)
      : refusePosition(`${quote(value)} is no tile. Use 0 or a power of two from 2 to 131072.`),
  )
}
