import type { Frame } from "../../sim/host/frame"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { compileFonts } from "../assets/fonts"

const fonts = compileFonts()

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
  const codes = [...Buffer.from(text)]
  return [...fonts].some(([name, font]) => {
    if ((fontName ?? name) !== name || codes.some((code) => !font[code])) return false
    const columns = codes.flatMap((code) => [...font.subarray(code * 8, code * 8 + font[code])])
    return bandsOf(frame, font[0]).includes(Buffer.from(columns.slice(0, -1)))
  })
}
