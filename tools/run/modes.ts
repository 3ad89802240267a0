import { quote, UserError } from "../../lib/errors"
import type { Launch } from "../../sim/host/handheld"
import { MANIFEST, type Project } from "../project"
import { storyName } from "../story/compile"
import { storyIds } from "../story/module"
import { DUEL, duelAt, duelState } from "./duel"
import { type Position, refusePosition, type Tracer } from "./position"
import { tracer2048 } from "./tracer-2048"
import { tracerSnakeTwo, tracerTailBite } from "./tracer-snake"

/** The modes that are a game with certain options. Any other game or story opens by its name. */
const MODES: Record<string, { game: string; options: number[] }> = {
  "tail-bite": { game: "tail-bite", options: [0] },
  "tail-bite-fast": { game: "tail-bite", options: [1] },
  snake: { game: "snake", options: [4, 0] },
  "2048": { game: "2048", options: [0] },
  "2048-plain": { game: "2048", options: [1] },
}

const TRACERS = new Map<string, Tracer>([
  ["tail-bite", tracerTailBite],
  ["snake", tracerSnakeTwo],
  ["2048", tracer2048],
])

/** For a game with no tracer of its own: its saved state, whenever that changes. */
const PLAIN_TRACER: Tracer = {
  describe: (state) => ({ state }),
  stateFrom: ({ state }) =>
    Array.isArray(state) && state.every((number) => number === (number | 0))
      ? (state as number[])
      : refusePosition('this game needs "state", a list of whole numbers, as --trace prints it.'),
  isStep: (_event, before, after) => String(before.state) !== String(after.state),
}

export function tracerOf(game: string): Tracer {
  return TRACERS.get(game) ?? PLAIN_TRACER
}

/** How to start the simulator in a mode of `--open`, from a position if one is given. */
export function launchOf(
  project: Project,
  mode: string,
  seed: number,
  position?: Position,
): Launch {
  const stories = project.stories.map(storyName)
  const builtIn = [...project.games.keys(), ...stories, ...(project.link ? [DUEL] : [])]
  const { game, options } = Object.hasOwn(MODES, mode)
    ? MODES[mode]
    : { game: mode, options: undefined }
  if (game === DUEL && !project.link) {
    throw new UserError(`--open: a duel needs the cable. Set "link" to true in ${MANIFEST}.`)
  }
  if (game === DUEL) return { game, seed, state: position && duelState(duelAt(position, seed)) }
  if (!builtIn.includes(game)) {
    const variants = Object.keys(MODES).filter((name) => builtIn.includes(MODES[name].game))
    const modes = [...new Set([...variants, ...builtIn])].join(", ")
    throw new UserError(
      `--open: ${quote(mode)} is not built in. Use one of ${modes}, or add it to ${MANIFEST}.`,
    )
  }
  const isStory = !project.games.has(game)
  return {
    game: isStory ? storyIds(project)[stories.indexOf(game)] : game,
    options,
    seed,
    state: position && tracerOf(game).stateFrom(position, seed, options ?? []),
  }
}
