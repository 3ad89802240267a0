import * as ds from "@devicescript/core"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { screen } from "../../ui/screen"
import { address, I2cNatives } from "./i2c"

const LEFT = (128 - SCREEN_WIDTH) / 2
const COLUMN_BYTES = SCREEN_HEIGHT / 8
/** These take 4 ms at 400 kHz, which the buttons can go unsampled for. */
const MOST_COLUMNS = 28
/** A run as short as a snake's end is not worth giving the firmware a turn for. */
const FEW_COLUMNS = 8

/** Sets the first and last column; data follows. */
const HEADER = hex`8021 8000 8000 40`
const HEADER_BYTES = 7

/** Sends each run of changed columns. Addressed vertically, they go out as the screen holds them. */
export async function showColumns(changed: Buffer): Promise<void> {
  let first = changed.indexOf(1)
  while (first >= 0) {
    let end = changed.indexOf(0, first)
    if (end > first + FEW_COLUMNS) {
      end = Math.min(end, first + MOST_COLUMNS)
      await ds.sleep(1)
    }
    const size = (end - first) * COLUMN_BYTES
    const bytes = Buffer.alloc(HEADER_BYTES + size)
    bytes.blitAt(0, HEADER, 0, HEADER_BYTES)
    bytes[3] = LEFT + first
    bytes[5] = LEFT - 1 + end
    bytes.blitAt(HEADER_BYTES, screen.buffer, first * COLUMN_BYTES, size)
    await (ds as I2cNatives)._i2cTransaction(address, bytes)
    first = changed.indexOf(1, end)
  }
}
