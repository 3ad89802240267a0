import type { Plan } from "../plan"
import type { Row } from "../row"
import { cometRows } from "./comet"
import { limitRows, soakRows, wearRows } from "./endurance"
import { estimateRows } from "./estimate"
import { sizeRows } from "./size"
import { snakeRows } from "./snake"
import { tapRows } from "./taps"
import { tourRows } from "./tour"

/** The benchmark's parts, by the names that `--only` takes. */
export const PARTS: Record<string, (plan: Plan) => Promise<Row[]>> = {
  size: sizeRows,
  tour: tourRows,
  steps: snakeRows,
  frames: cometRows,
  taps: tapRows,
  estimate: estimateRows,
  limits: limitRows,
  wear: wearRows,
  soak: soakRows,
  // It needs Chromium's driver, which only a checkout has.
  desktop: async () => await (await import("../desktop")).desktopRows(),
}

/** The desktop's figures go by the wall clock, so they are measured only when they are asked for. */
export const USUAL_PARTS = Object.keys(PARTS).filter((part) => part !== "desktop")
