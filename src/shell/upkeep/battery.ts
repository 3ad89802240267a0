import { millis, sleep } from "@devicescript/core"
import { BATTERY_TUNE } from "../../generated/tunes"
import { postNotice, pauseGame } from "../../ui/input"
import { showNotice } from "../../ui/pager"
import { screen } from "../../ui/screen"
import { playTune } from "../../ui/sound"

const BARS = 4
const READ_MS = 5000
const REMIND_MS = 5 * 60_000
/** The top of the battery's outline, which the bars stand on. */
const CELL_TOP = 33

/** Draws the battery down the left edge. Only a board that has one carries the code. */
export let drawBattery: () => void

let bars: number

/**
 * Follows the battery for ever. `readCharge` gives 0 for low, 1 for full, and undefined for none.
 * Low is set well above where the chip fails, because a power cut inside a save loses them all.
 */
export async function watchBattery(readCharge: () => number): Promise<void> {
  let warnAt = 0
  while (true) {
    const wasLow = bars === 0
    const charge = readCharge()
    drawBattery = charge === undefined ? undefined : drawBars
    bars = charge === undefined ? BARS : Math.max(0, Math.min(BARS, Math.ceil(charge * BARS)))
    // One low reading may be only a dip under load.
    if (wasLow && bars === 0 && millis() >= warnAt) {
      warnAt = millis() + REMIND_MS
      postNotice(warn)
      pauseGame()
    }
    await sleep(READ_MS)
  }
}

async function warn(): Promise<void> {
  playTune(BATTERY_TUNE)
  await showNotice("Battery low", "Charge it or switch off soon.")
}

/** As on the phone, the bars widen towards the top. */
function drawBars(): void {
  screen.fillRect(1, CELL_TOP - 1, 2, 1, 1)
  screen.fillRect(0, CELL_TOP, 4, 7, 1)
  screen.fillRect(1, CELL_TOP + 1, 2, 5, 0)
  for (let bar = 0; bar < bars; bar += 1) {
    screen.fillRect(0, CELL_TOP - 6 - 5 * bar, Math.max(2, bar + 1), 4, 1)
  }
}
