import {
  onlyFields,
  refusePosition,
  type Tracer,
  wholeNumber,
  wholeNumbers,
} from "pocket-brick/trace"
import { gatherIfOver, HOLES, newBoard, PITS, SEEDS, TURN } from "./rules"

export const tracer: Tracer = {
  modes: { "mancala-hardest": [4] },

  describe(state) {
    const [turn, ...cursors] = state.slice(TURN)
    return { pits: state.slice(0, HOLES), turn: turn + 1, cursor: cursors[turn] }
  },

  stateFrom(position, seed) {
    onlyFields(position, ["pits", "turn", "cursor"])
    const given = { pits: newBoard(0).slice(0, HOLES), turn: 1, cursor: 0, ...position }
    const pits = wholeNumbers(given, "pits", HOLES, 0, SEEDS)
    const turn = wholeNumber(given, "turn", 1, 2) - 1
    const seeds = pits.reduce((sum, count) => sum + count, 0)
    if (seeds !== SEEDS) refusePosition(`"pits" must add up to ${SEEDS} seeds, not ${seeds}.`)
    const board = [...pits, turn]
    gatherIfOver(board)
    const cursors = [0, 0]
    cursors[turn] = wholeNumber(given, "cursor", 0, PITS - 1)
    return [...board, ...cursors, seed]
  },

  isStep: (_event, before, after) => String(before.pits) !== String(after.pits),
}
