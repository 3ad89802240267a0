import type { Job } from "../jobs"
import type { Plan } from "../plan"
import { cometJobs } from "./comet"
import { limitJobs, soakJobs, wearRows } from "./endurance"
import { estimateJobs } from "./estimate"
import { mancalaJobs } from "./mancala"
import { sizeRows } from "./size"
import { snakeJobs } from "./snake"
import { tapJobs } from "./taps"
import { tourJobs } from "./tour"

/** The benchmark's parts, by the names that `--only` takes. */
export const PARTS: Record<string, (plan: Plan) => Job[]> = {
  size: (plan) => [() => sizeRows(plan)],
  tour: tourJobs,
  steps: snakeJobs,
  frames: cometJobs,
  thinking: mancalaJobs,
  taps: tapJobs,
  estimate: estimateJobs,
  limits: limitJobs,
  wear: (plan) => [() => wearRows(plan)],
  soak: soakJobs,
}

/** The desktop's figures go by the wall clock, so they are measured alone, and only when asked for. */
export const DESKTOP = "desktop"
export const PART_NAMES = [...Object.keys(PARTS), DESKTOP]
