import { existsSync } from "node:fs"
import { join } from "node:path"
import { printable, UserError } from "../../lib/errors"
import { displayPath } from "../files"
import { runInNode } from "../games/run-in-node"
import { type GameSource, TRACE_ENDING } from "../games/source"
import { builtInGames, type Project } from "../project"
import { refusePosition, type Tracer } from "./position"

/** For a story, or a game with no tracer of its own: its saved state, whenever that changes. */
const PLAIN: Required<Tracer> = {
  modes: {},
  describe: (state) => ({ state }),
  stateFrom: ({ state }) =>
    Array.isArray(state) && state.every((number) => number === (number | 0))
      ? (state as number[])
      : refusePosition('this game needs "state", a list of whole numbers, as --trace prints it.'),
  isStep: (_event, before, after) => JSON.stringify(before) !== JSON.stringify(after),
}

const loaded = new WeakMap<GameSource, Record<string, unknown>>()

/** The tracer that a game's folder gives. A game may give another for its matches. */
export function tracerOf(project: Project, id: string, isMatch = false): Required<Tracer> {
  const game = builtInGames(project).get(id)
  const file = game && join(game.folder, game.entry + TRACE_ENDING)
  if (!file || !existsSync(file)) return PLAIN

  const exports = loaded.get(game) ?? blaming(file, () => runInNode(file, game.folder))
  loaded.set(game, exports)
  const own = ((isMatch && exports.tracerForTwo) || exports.tracer) as Tracer | undefined
  if (typeof own?.describe !== "function") {
    throw new UserError(
      `${displayPath(file)} needs "export const tracer", with a describe function.`,
    )
  }
  return {
    modes: own.modes ?? {},
    describe: (state, step, outcome) => blaming(file, () => own.describe(state, step, outcome)),
    stateFrom: (position, seed, options) =>
      blaming(file, () => own.stateFrom?.(position, seed, options)) ??
      refusePosition(`the tracer in ${displayPath(file)} needs a stateFrom that returns a state.`),
    isStep: (event, before, after) =>
      blaming(file, () => (own.isStep ? own : PLAIN).isStep?.(event, before, after) === true),
  }
}

/** A mistake in an author's file is no fault of Pocket Brick's, so it gets a line and no stack. */
function blaming<Result>(file: string, action: () => Result): Result {
  try {
    return action()
  } catch (error) {
    if (error instanceof UserError) throw error
    throw new UserError(`${displayPath(file)}: ${printable(String(error))}`)
  }
}
