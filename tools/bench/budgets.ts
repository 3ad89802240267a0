import type { PanelDescription } from "../../lib/board"

// docs/figures.md says what each budget covers. Those for size are in tools/build/sizes.ts,
// and that for a slice in sim/host/slices.ts.

export const HEAP_BYTES = 28 * 1024
export const STILL_OPS_A_SECOND = 1500
export const WRITES_AN_HOUR = 70
export const TICK_LATE_MS = 4
/** For Mancala's strongest level to move. */
export const ANSWER_MS = 3000
export const FRAMES_A_SECOND = 30
/** How far the frame rate that `--game` expects may be from the emulated Pico's, either way. */
export const ESTIMATE_ERROR_PERCENT = 15
/** `brick --help`, in times `node -e 0`. */
export const HELP_TIMES_NODE = 2
/** From a save to the page, as a share of `devs build`. */
export const RELOAD_SHARE_OF_BUILD = 0.5
/** With this many pairs the relay loses nothing, and its 99th percentile is within this multiple. */
export const RELAY_PAIRS = 100
export const RELAY_TIMES_MOSQUITTO = 3

/** On the emulated Pico. */
export interface TimeBudgets {
  anyPressMs: number
  mostPressesMs: number
  snakeStepMs: number
}

const OLED = { anyPressMs: 66, mostPressesMs: 33, snakeStepMs: 6 }

export const TIME_BUDGETS: Record<PanelDescription["kind"], TimeBudgets> = {
  pcd8544: { anyPressMs: 50, mostPressesMs: 25, snakeStepMs: 4 },
  oled: OLED,
  "oled-spi": OLED,
  st7789: { anyPressMs: 100, mostPressesMs: 50, snakeStepMs: 14 },
}

/** With the ESP32 firmware's loop, presses and frames may take this many times as long. */
export const ESP32_ALLOWANCE = 2
