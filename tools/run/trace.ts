import type { Handheld } from "../../sim/host/handheld"
import { Rival } from "../../src/core/contract"
import type { Project } from "../project"
import type { Position, Tracer } from "./position"
import { tracerOf } from "./tracers"

/** Calls `print` with the starting position of each game on a handheld, then with each step. */
export function traceGames(
  handheld: Handheld,
  project: Project,
  print: (position: Position) => void,
): void {
  let last: { game: string; rival: Rival; position: Position; tracer: Required<Tracer> } | undefined
  let lines = 0
  handheld.on("game", ({ event, game, state, rival, outcome }) => {
    const same = last?.game === game && last.rival === rival ? last : undefined
    const tracer = same?.tracer ?? tracerOf(project, game, rival !== Rival.None)
    const before = event === "start" ? undefined : same?.position
    if (!before) lines = 0
    const position = tracer.describe(state, lines, outcome)
    last = { game, rival, position, tracer }
    if (before && !tracer.isStep(event, before, position)) return
    lines++
    print(position)
  })
}
