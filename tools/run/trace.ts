import type { Handheld } from "../../sim/host/handheld"
import type { Project } from "../project"
import type { Position, Tracer } from "./position"
import { tracerOf } from "./tracers"

/** Calls `print` with the starting position of each game on a handheld, then with each step. */
export function traceGames(
  handheld: Handheld,
  project: Project,
  print: (position: Position) => void,
): void {
  let last: { game: string; position: Position; tracer: Required<Tracer> } | undefined
  let lines = 0
  handheld.on("game", ({ event, game, state }) => {
    const tracer = last?.game === game ? last.tracer : tracerOf(project, game)
    const before = event !== "start" && last?.game === game ? last.position : undefined
    if (!before) lines = 0
    const position = tracer.describe(state, lines)
    last = { game, position, tracer }
    if (before && !tracer.isStep(event, before, position)) return
    lines++
    print(position)
  })
}
