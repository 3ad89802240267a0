import * as gifenc from "gifenc"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { GLANCE_MS, type Shot } from "./film"
import { type Frame, LCD_GREENS } from "../host/frame"

// Node finds no named exports in gifenc's CommonJS bundle; a bundler does.
const { GIFEncoder } = "GIFEncoder" in gifenc ? gifenc : (gifenc as { default: never }).default

/** A GIF counts in hundredths of a second, and browsers slow down any frame shorter than two. */
const TICK_MS = 10
const MIN_DELAY_MS = 20
const MAX_DELAY_MS = 0xffff * TICK_MS

/** A looping GIF that keeps the shots' timing. A shot too brief to be seen is left out. */
export function toGif(shots: Shot[], scale = 4, colours = LCD_GREENS): Uint8Array<ArrayBuffer> {
  const gif = GIFEncoder()
  let palette: number[][] | undefined = [colours.blank, colours.ink]
  let owedMs = 0
  shots.forEach(({ frame, ms }, index) => {
    // The last picture must be seen before the film starts again.
    owedMs += index === shots.length - 1 ? Math.max(ms, GLANCE_MS) : ms
    const delay = Math.round(owedMs / TICK_MS) * TICK_MS
    if (delay < MIN_DELAY_MS) return
    owedMs -= delay
    gif.writeFrame(pixelsOf(frame, scale), SCREEN_WIDTH * scale, SCREEN_HEIGHT * scale, {
      palette,
      delay: Math.min(delay, MAX_DELAY_MS),
      colorDepth: 2,
    })
    palette = undefined
  })
  gif.finish()
  return gif.bytes()
}

function pixelsOf(frame: Frame, scale: number): Uint8Array {
  const width = SCREEN_WIDTH * scale
  const pixels = new Uint8Array(width * SCREEN_HEIGHT * scale)
  for (let y = 0; y < SCREEN_HEIGHT; y++) {
    const row = y * scale * width
    for (let x = 0; x < SCREEN_WIDTH; x++) {
      if (frame.isInk(x, y)) pixels.fill(1, row + x * scale, row + (x + 1) * scale)
    }
    for (let copy = 1; copy < scale; copy++) pixels.copyWithin(row + copy * width, row, row + width)
  }
  return pixels
}
