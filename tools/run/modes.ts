import { quote, UserError } from "../../lib/errors"
import type { Launch } from "../../sim/host/handheld"
import { Rival } from "../../src/core/contract"
import { builtInGames, MANIFEST, type Project } from "../project"
import { LINK_GAMES } from "../released/link"
import { storyName } from "../story/compile"
import { storyIds } from "../story/module"
import type { Position } from "./position"
import { tracerOf } from "./tracers"
import { requireLink } from "./two"

/** What a name after `--open` stands for. */
interface Mode {
  game: string
  options?: number[]
}

/**
 * How to start the simulator in a mode of `--open`, from a position if one is given. `rival`
 * matters only to a game that is traced in one way alone and in another by two.
 */
export function launchOf(
  project: Project,
  name: string,
  seed: number,
  position?: Position,
  rival = Rival.None,
): Launch {
  const { game, options } = findMode(project, name)
  const tracer = tracerOf(project, game, rival !== Rival.None)
  return { game, options, seed, state: position && tracer.stateFrom(position, seed, options ?? []) }
}

/** A game's id or a story's name comes first, so that no other game's trace file need be run. */
function findMode(project: Project, name: string): Mode {
  const ids = [...builtInGames(project).keys()]
  const stories = project.stories.map(storyName)
  if (!ids.includes(name) && stories.includes(name)) {
    return { game: storyIds(project)[stories.indexOf(name)] }
  }
  const modes = new Map((ids.includes(name) ? [name] : ids).flatMap((id) => modesOf(project, id)))
  const mode = modes.get(name)
  if (mode) return mode
  if (LINK_GAMES.includes(name)) requireLink(project)
  const names = [...modes.keys(), ...stories].join(", ")
  throw new UserError(
    `--open: ${quote(name)} is not built in. Use one of ${names}, or add it to ${MANIFEST}.`,
  )
}

function modesOf(project: Project, game: string): [string, Mode][] {
  const modes = Object.entries({ [game]: undefined, ...tracerOf(project, game).modes })
  return modes.map(([name, options]) => [name, { game, options }])
}
