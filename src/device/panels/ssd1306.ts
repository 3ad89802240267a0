import * as ds from "@devicescript/core"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { breathe, screen } from "../../ui/screen"
import { address, I2cNatives } from "./i2c"

const LEFT = (128 - SCREEN_WIDTH) / 2
const COLUMN_BYTES = SCREEN_HEIGHT / 8
/** These take 6 ms at 400 kHz, which the buttons can go unsampled for. */
const MOST_COLUMNS = 42
/** A run as short as a small sprite is not worth giving the firmware a turn for. */
const FEW_COLUMNS = 12

// A transfer starts 80 21 80 FIRST 80 LAST 40: the window's first and last column, then data. As
// two little-endian words, it is stored without a call. One that carries on from the last needs only the 40.
const FIRST_WORD = 0x802180 + (LEFT << 24)
const SECOND_WORD = 0x400080 + ((LEFT + SCREEN_WIDTH - 1) << 8)
const HEADER_BYTES = 7
const DATA_FOLLOWS = 0x40

const pixels = screen.buffer

/** Sends each run of changed columns. Addressed vertically, they go out as the screen holds them. */
export async function showColumns(changed: Buffer): Promise<void> {
  const find = changed.indexOf
  let end = -1
  for (let first = find(1); first >= 0; first = find(1, end)) {
    const header = first === end ? 1 : HEADER_BYTES
    end = find(0, first)
    if (end > first + FEW_COLUMNS) {
      if (end > first + MOST_COLUMNS) end = first + MOST_COLUMNS
      await breathe()
    }
    const bytes = Buffer.alloc(header + (end - first) * COLUMN_BYTES)
    if (header === 1) bytes[0] = DATA_FOLLOWS
    else {
      bytes.setAt(0, "u32", FIRST_WORD + (first << 24))
      bytes.setAt(4, "u32", SECOND_WORD)
    }
    bytes.blitAt(header, pixels, first * COLUMN_BYTES, MOST_COLUMNS * COLUMN_BYTES)
    await (ds as I2cNatives)._i2cTransaction(address, bytes)
  }
}
