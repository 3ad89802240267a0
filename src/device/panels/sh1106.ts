import * as ds from "@devicescript/core"
import { breathe } from "../../ui/screen"
import { address, I2cNatives } from "./i2c"

// A transfer starts 80 PAGE 80 LOW 80 HIGH 40: the page and the column's two halves, then data. As
// two little-endian words, it is stored in two calls.
const FIRST_WORD = 0x80b080
const SECOND_WORD = 0x401080
const HEADER_BYTES = 7

/** A PageSender for I2C. An SSD1306 takes it too, until it addresses vertically. */
export async function sendPage(
  page: number,
  column: number,
  pixels: Buffer,
  first: number,
  count: number,
): Promise<void> {
  const bytes = Buffer.alloc(HEADER_BYTES + count)
  bytes.setAt(0, "u32", FIRST_WORD + (page << 8) + ((column & 15) << 24))
  bytes.setAt(4, "u32", SECOND_WORD + ((column >> 4) << 8))
  bytes.blitAt(HEADER_BYTES, pixels, first, count)
  await breathe()
  await (ds as I2cNatives)._i2cTransaction(address, bytes)
}
