import type { Button } from "../../../sim/host/controls"
import { Random } from "../../../src/core/random"
import type { Job } from "../jobs"
import { chipJobs, type Plan } from "../plan"
import { fresh2048 } from "../positions"
import type { Stage } from "../rigs/stage"
import { rowsFor } from "../row"
import { continueGame } from "../tour/walk"

const TAPS = 200
const TAP_MS = 20
/** No two neighbours are opposite, so these never pause. */
const ROUND: Button[] = ["left", "down", "right", "up"]

export function tapJobs(plan: Plan): Job[] {
  if (!plan.project.games.has("2048")) return []
  return chipJobs(plan, (stage) => [
    rowsFor(stage.name)(`20 ms taps lost, of ${TAPS}`, lostTaps(stage, TAPS), "taps", 0),
  ])
}

/** Taps at random moments in 2048, often in the middle of a slide, and counts those that go unseen. */
export function lostTaps(stage: Stage, count: number): number {
  const rig = continueGame(stage, fresh2048())
  const random = new Random(1)
  const before = rig.presses.length
  for (let tap = 0; tap < count; tap++) {
    const button = ROUND[tap % ROUND.length]
    rig.hold(button)
    rig.run(TAP_MS)
    rig.release(button)
    rig.run(TAP_MS + random.below(100_000) / 1000)
  }
  return count - (rig.presses.length - before)
}
