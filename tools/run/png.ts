import { PNG } from "pngjs"
import { type Frame, LCD_GREENS } from "../../sim/host/frame"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"

const GAP = 3

/** Screens in the LCD's colours, `columns` to a row, with clear space between them. */
export function toPng(frames: Frame[], scale = 6, columns = frames.length): Buffer {
  const span = (count: number, size: number): number => (count * (size + GAP) - GAP) * scale
  const width = span(columns, SCREEN_WIDTH)
  const png = new PNG({ width, height: span(Math.ceil(frames.length / columns), SCREEN_HEIGHT) })
  frames.forEach((frame, index) => {
    const left = (index % columns) * (SCREEN_WIDTH + GAP) * scale
    const top = Math.floor(index / columns) * (SCREEN_HEIGHT + GAP) * scale
    for (let y = 0; y < SCREEN_HEIGHT * scale; y++) {
      for (let x = 0; x < SCREEN_WIDTH * scale; x++) {
        const ink = frame.isInk(Math.floor(x / scale), Math.floor(y / scale))
        png.data.set(
          [...LCD_GREENS[ink ? "ink" : "blank"], 255],
          ((top + y) * width + left + x) * 4,
        )
      }
    }
  })
  return PNG.sync.write(png)
}
