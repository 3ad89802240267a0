import { quote, UserError } from "../../lib/errors"
import type { Launch } from "../../sim/host/handheld"
import { MANIFEST, type Project } from "../project"
import { storyName } from "../story/compile"
import { storyIds } from "../story/module"
import { DUEL, duelAt, duelState } from "./duel"
import type { Position } from "./position"
import { tracerOf } from "./tracers"

/** What a name after `--open` stands for. */
interface Mode {
  game: string
  options?: number[]
}

/** How to start the simulator in a mode of `--open`, from a position if one is given. */
export function launchOf(
  project: Project,
  name: string,
  seed: number,
  position?: Position,
): Launch {
  if (name === DUEL && !project.link) {
    throw new UserError(`--open: a duel needs the cable. Set "link" to true in ${MANIFEST}.`)
  }
  if (name === DUEL)
    return { game: name, seed, state: position && duelState(duelAt(position, seed)) }
  const { game, options } = findMode(project, name)
  const state = position && tracerOf(project, game).stateFrom(position, seed, options ?? [])
  return { game, options, seed, state }
}

/** A game's id or a story's name comes first, so that no other game's trace file need be run. */
function findMode(project: Project, name: string): Mode {
  const ids = [...project.games.keys()]
  const stories = project.stories.map(storyName)
  if (!ids.includes(name) && stories.includes(name)) {
    return { game: storyIds(project)[stories.indexOf(name)] }
  }
  const modes = new Map((ids.includes(name) ? [name] : ids).flatMap((id) => modesOf(project, id)))
  const mode = modes.get(name)
  if (mode) return mode
  const names = [...modes.keys(), ...stories].join(", ")
  throw new UserError(
    `--open: ${quote(name)} is not built in. Use one of ${names}, or add it to ${MANIFEST}.`,
  )
}

function modesOf(project: Project, game: string): [string, Mode][] {
  const modes = Object.entries({ [game]: undefined, ...tracerOf(project, game).modes })
  return modes.map(([name, options]) => [name, { game, options }])
}
