// Reads the options of `brick run`, and refuses any mistake before anything is built.
import { randomInt } from "node:crypto"
import { quote, UserError } from "../../lib/errors"
import type { CableFaults } from "../../sim/host/cable"
import type { Launch } from "../../sim/host/handheld"
import { checkHolds, type KeyStep, parseKeys } from "../../sim/host/key-script"
import { Rival } from "../../src/core/contract"
import { isStock } from "../games/source"
import { builtInGames, type Project } from "../project"
import { LINK_GAMES } from "../released/link"
import { launchOf } from "./modes"
import { type Position, refusePosition } from "./position"
import { MAX_DELAY_MS, requireLink } from "./two"

export interface RunOptions {
  keys?: string
  open?: string
  seed?: string
  trace?: boolean
  from?: string
  two?: boolean
  loss?: string
  delay?: string
  rival?: string
  saves?: string
  png?: string
  gif?: string
  replay?: string
}

export interface RunPlan {
  launch: Launch
  /** There are two handhelds if there is a wire. */
  wire?: CableFaults
  steps: KeyStep[]
}

/** What `--rival` takes, by `Rival`. */
export const RIVAL_NAMES = ["none", "computer", "person"]

export function planRun(project: Project, options: RunOptions): RunPlan {
  const launch = launchFrom(project, options)
  const isLinked = options.two || (!options.rival && opensOnTwo(project, launch))
  const wire = isLinked ? wireFrom(project, options) : undefined
  for (const name of ["loss", "delay"] as const) {
    if (!wire && name in options) throw new UserError(`--${name} needs a cable. Add --two.`)
  }
  const steps = parseKeys(options.keys ?? "", wire ? 2 : 1)
  checkHolds(steps)
  return { launch, wire, steps }
}

function opensOnTwo(project: Project, { game = "" }: Launch): boolean {
  const source = builtInGames(project).get(game)
  return project.link && LINK_GAMES.includes(game) && source !== undefined && isStock(source)
}

function launchFrom(project: Project, options: RunOptions): Launch {
  const { open, from, two, trace } = options
  const seed = seedFrom(options.seed)
  if (open === undefined) {
    const stray = ["from", "two", "rival"].find((name) => name in options)
    if (stray) throw new UserError(`--${stray} needs a game. Add --open and the game's id.`)
    return { seed, trace }
  }
  const position = from === undefined ? undefined : positionFrom(from)
  const rival = options.rival === undefined ? undefined : RIVAL_NAMES.indexOf(options.rival)
  return { ...launchOf(project, open, seed, position, two ? Rival.Link : rival), rival, trace }
}

function seedFrom(text: string | undefined): number {
  if (text === undefined) return randomInt(2 ** 31)
  if (/^-?\d+$/.test(text) && Math.abs(Number(text)) < 2 ** 32) return Number(text) | 0
  throw new UserError(`--seed: ${quote(text)} is no seed. Use a whole number up to ${2 ** 32 - 1}.`)
}

function positionFrom(json: string): Position {
  let position: unknown
  try {
    position = JSON.parse(json)
  } catch {
    // Refused below, like JSON of the wrong kind.
  }
  if (typeof position !== "object" || !position || Array.isArray(position)) {
    refusePosition(`${quote(json)} is not a JSON object. Pass a line that --trace printed.`)
  }
  // That field says only which handheld printed the line.
  return Object.fromEntries(Object.entries(position).filter(([field]) => field !== "player"))
}

function wireFrom(project: Project, { loss = "0", delay = "0" }: RunOptions): CableFaults {
  requireLink(project)
  if (!/^(\d+\.?\d*|\.\d+)$/.test(loss) || Number(loss) > 1) {
    throw new UserError(
      `--loss: ${quote(loss)} is no share. Use a number from 0 to 1, such as 0.2.`,
    )
  }
  if (!/^\d+$/.test(delay) || Number(delay) > MAX_DELAY_MS) {
    throw new UserError(
      `--delay: ${quote(delay)} is no delay. Use whole milliseconds up to ${MAX_DELAY_MS}, such as 100.`,
    )
  }
  return { loss: Number(loss), delayMs: Number(delay) }
}
