import type { Handheld } from "../../sim/host/handheld"
import { tracerOf } from "./modes"
import type { Position } from "./position"

/** Calls `print` with the starting position of each game on a handheld, then with each step. */
export function traceGames(handheld: Handheld, print: (position: Position) => void): void {
  let last: { game: string; position: Position } | undefined
  handheld.on("game", ({ event, game, state }) => {
    const tracer = tracerOf(game)
    const before = event !== "start" && last?.game === game ? last.position : undefined
    const position = tracer.describe(state, !before)
    if (!before || tracer.isStep(event, before, position)) print(position)
    last = { game, position }
  })
}
