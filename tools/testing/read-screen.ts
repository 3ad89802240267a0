import type { Frame } from "../../sim/host/frame"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { columnsOf, FONT_NAMES, heightOf } from "../assets/glyphs"

// Tests spend much of their time here, and under Vitest each use of an imported name is a call.
const [WIDTH, HEIGHT] = [SCREEN_WIDTH, SCREEN_HEIGHT]
const bands = Buffer.alloc(WIDTH * HEIGHT)

/** The screen as bands of a height, one starting on each row, with a byte to a column. */
function bandsOf({ bytes }: Frame, height: number): Buffer {
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const at = (x * HEIGHT + y) >> 3
      const below = y < HEIGHT - 8 ? bytes[at + 1] : 0
      bands[y * WIDTH + x] = ((bytes[at] | (below << 8)) >> (y & 7)) & ((1 << height) - 1)
    }
  }
  return bands
}

/** Whether these very letters are drawn somewhere on the screen, in any font or a named one. */
export function showsText(frame: Frame, text: string, fontName?: string): boolean {
  return FONT_NAMES.some((font) => {
    const columns = (fontName ?? font) === font && columnsOf(text.normalize("NFC"), font)
    return columns && bandsOf(frame, heightOf(font)).includes(Buffer.from(columns.slice(0, -1)))
  })
}
