import type { Launch } from "../../../sim/host/handheld"
import { ESTIMATE_ERROR_PERCENT } from "../budgets"
import { estimate, ratesOnChip, type Session } from "../game/measure"
import { holding } from "../game/presses"
import type { Job } from "../jobs"
import { isRp2040, type Plan, timedBoards } from "../plan"
import { busiestSky } from "../positions"
import { median, rowsFor } from "../row"

const PLAY_MS = 3500

/** They ask for more frames than a Pico can draw, since a rate that is simply met tests little. */
const TRIALS: [name: string, frameRate: number, launch: Launch][] = [
  ["Comet at its busiest", 50, { state: busiestSky() }],
  ["Comet at its busiest", 100, { state: busiestSky() }],
  ["Comet's first level", 150, {}],
]

/** How far the frame rate that `--game` tells an author to expect is from the emulated Pico's. */
export function estimateJobs(plan: Plan): Job[] {
  const { project, chipFiles } = plan
  if (!chipFiles || !project.games.has("comet")) return []
  return timedBoards(plan)
    .filter(isRp2040)
    .flatMap((board) =>
      TRIALS.map(([name, frameRate, start]) => async () => {
        const launch = { game: "comet", seed: 1, ...start }
        const session: Session = { project, launch, frameRate, press: holding("right", PLAY_MS) }
        const expected = median((await estimate(session, board)).rates)
        const drawn = median(await ratesOnChip(session, board, chipFiles))
        const error = 100 * Math.abs(expected / drawn - 1)
        const row = rowsFor(`${board.id}, emulated`)
        return [
          row(`${name}, asked for ${frameRate}`, drawn, "frames/s"),
          row(`The estimate at ${frameRate}`, expected, "frames/s"),
          row(`The estimate's error at ${frameRate}`, error, "%", ESTIMATE_ERROR_PERCENT),
        ]
      }),
    )
}
