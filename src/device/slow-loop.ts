import { millis, sleep } from "@devicescript/core"

/** Work may fill this much of each 10 ms before the buttons get their turn. */
const WORK_MS = 6

let workedFrom = 0
let lastBreathAt = -1

/**
 * The ESP32 firmware's loop turns every 10 ms, so `sleep(1)` idles until the next turn, however little
 * work came before it. This breath yields only when a turn is nearly due.
 */
export async function breatheWhenDue(): Promise<void> {
  // The time moves only when a fiber waits. If it has, the firmware has had a turn.
  if (millis() !== lastBreathAt) workedFrom = millis()
  // This reads the clock, and gives the firmware no turn.
  await sleep(0)
  lastBreathAt = millis()
  if (lastBreathAt - workedFrom >= WORK_MS) await sleep(1)
}
