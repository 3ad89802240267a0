import type { Job } from "../jobs"
import type { Plan } from "../plan"
import type { Row } from "../row"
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

/** These go by the wall clock, so they are measured alone, and only when asked for. */
export const WALL_CLOCK_PARTS: Record<string, () => Promise<Row[]>> = {
  // It needs Chromium's driver, which only a checkout has.
  desktop: async () => (await import("../desktop")).desktopRows(),
  relay: async () => (await import("../relay/rows")).relayRows(),
}

export const PART_NAMES = Object.keys({ ...PARTS, ...WALL_CLOCK_PARTS })
