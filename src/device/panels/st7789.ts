import * as ds from "@devicescript/core"
import { Image } from "@devicescript/graphics"
import { CONTRAST_LEVELS, Key, Panel, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { CORNER_ARROW } from "../../generated/sprites"
import { screen } from "../../ui/screen"
import { drawSprite } from "../../ui/sprite"
import {
  chipSelect,
  dataOrCommand,
  send,
  sendImage,
  setLight,
  SpiNatives,
  SpiWiring,
  startSpi,
} from "./spi"

// A colour panel that shows the screen at twice its size, a strip of columns at a time.

/** The part of the controller's memory that can be seen, and the byte that turns it upright. */
export interface Glass {
  left: number
  top: number
  width: number
  height: number
  orientation: number
}

const HZ = 32_000_000
/** How long the controller needs after a reset and to fall asleep, and how long to wake. */
const SETTLE_MS = 120
const WAKE_MS = 6
const STRIP = 14
const TALL = 2 * SCREEN_HEIGHT
const RGB565_BY_COLUMN = 1
/** Turns the controller's rows into the picture's columns, the order that an image is kept in. */
const TRANSPOSED = 0x20

const RESET = hex`01`
const SLEEP_IN = hex`10`
const SLEEP_OUT = hex`11`
const INVERT = hex`21`
const DISPLAY_OFF = hex`28`
const DISPLAY_ON = hex`29`
const SET_DOWN = hex`2a`
const SET_ACROSS = hex`2b`
const WRITE_PIXELS = hex`2c`
const SET_ORIENTATION = hex`36`
const SET_COLOUR_MODE = hex`3a`
const SIXTEEN_BITS = hex`55`
/** Red, green and blue of the LCD's blank, then of its ink. */
const GREENS = hex`a8c484 1e2a1c`

// Scaling costs by the pixel, so a strip is only stretched downwards. Drawn twice into `stacked`,
// one copy above the other, it sends each of its columns twice.
const stretched = Image.alloc(STRIP, TALL, 1)
const stacked = Image.alloc(STRIP, 2 * TALL, 4)
const COLUMN_BYTES = SCREEN_HEIGHT / 8
const STRIP_BYTES = STRIP * COLUMN_BYTES
// `stretched` again, with a column for each 16 of its pixels, and for each 8. Bound once.
const drawOnPairs = Image.alloc(STRIP_BYTES, 16, 1, stretched.buffer).drawTransparentImage
const fillBytes = Image.alloc(2 * STRIP_BYTES, 8, 1, stretched.buffer).fillRect
const drawOnStretched = stretched.drawTransparentImage

const palette = Buffer.alloc(16 * 3)
const range = Buffer.alloc(4)
/** From the strip that is being sent to the picture's right edge. */
let across: Buffer
let pictureLeft: number
let glass: Glass
let isAwake = false
let coloursShown: number

export async function startSt7789(wiring: SpiWiring, visible: Glass): Promise<Panel> {
  glass = visible
  pictureLeft = glass.left + (glass.width >> 1) - SCREEN_WIDTH
  across = Buffer.from(rangeOf(pictureLeft, 2 * SCREEN_WIDTH))
  await startSpi(wiring, HZ)
  await send(RESET)
  await ds.sleep(SETTLE_MS)
  await send(SET_COLOUR_MODE, SIXTEEN_BITS)
  await send(SET_ORIENTATION, Buffer.from([glass.orientation ^ TRANSPOSED]))
  // These panels' glass shows a negative unless the controller inverts.
  await send(INVERT)

  // The palette is still black, which clears the border.
  await send(SET_ACROSS, rangeOf(glass.left, glass.width))
  await send(SET_DOWN, rangeOf(glass.top, glass.height))
  await send(WRITE_PIXELS)
  for (let pixels = glass.width * glass.height; pixels > 0; pixels -= 2 * STRIP * TALL) {
    await sendImage(stacked, palette, RGB565_BY_COLUMN)
  }
  return { show, adjust }
}

/** Draws an arrow in the border: at the top left, bottom left, top right and bottom right. */
export async function labelCorners(keys: Key[]): Promise<void> {
  palette.blitAt(3, GREENS, 0, 3)
  for (let corner = 0; corner < 4; corner += 1) {
    drawSprite(CORNER_ARROW, 3, corner & 1 ? SCREEN_HEIGHT - 17 : 10, keys[corner])
    await send(SET_DOWN, rangeOf(glass.top + (corner & 1) * (glass.height - TALL), TALL))
    await send(
      SET_ACROSS,
      rangeOf(glass.left + (corner >> 1) * (glass.width - 2 * STRIP), 2 * STRIP),
    )
    await send(WRITE_PIXELS)
    scaleStrip(0)
    await sendImage(stacked, palette, RGB565_BY_COLUMN)
    screen.fill(0)
  }
}

async function show(changed: Buffer): Promise<void> {
  let next = -1
  chipSelect.setMode(ds.GPIOMode.OutputLow)
  for (let x = changed.indexOf(1); x >= 0; x = changed.indexOf(1, next)) {
    if (x > SCREEN_WIDTH - STRIP) x = SCREEN_WIDTH - STRIP
    // A strip that follows the last needs no commands. These are two calls of `send`, written out.
    if (x !== next) {
      const first = pictureLeft + 2 * x
      across[0] = first >> 8
      across[1] = first & 255
      dataOrCommand.setMode(ds.GPIOMode.OutputLow)
      await (ds as SpiNatives).spiXfer(SET_ACROSS)
      dataOrCommand.setMode(ds.GPIOMode.OutputHigh)
      await (ds as SpiNatives).spiXfer(across)
      dataOrCommand.setMode(ds.GPIOMode.OutputLow)
      await (ds as SpiNatives).spiXfer(WRITE_PIXELS)
      dataOrCommand.setMode(ds.GPIOMode.OutputHigh)
    }
    scaleStrip(x)
    await (ds as SpiNatives).spiSendImage(stacked, palette, RGB565_BY_COLUMN)
    next = x + STRIP
  }
  chipSelect.setMode(ds.GPIOMode.OutputHigh)
}

/** Without its backlight this panel shows nothing, so that setting only dims the colours. */
async function adjust(contrast: number, backlight: boolean, awake: boolean): Promise<void> {
  // New colours need the whole picture again, which takes as long as any press.
  const colours = 2 * contrast + +backlight
  if (awake && (!isAwake || colours !== coloursShown)) {
    coloursShown = colours
    const dimming = backlight ? 0 : 1
    for (let i = 0; i < 3; i += 1) {
      palette[i] = GREENS[i] >> dimming
      palette[3 + i] = (GREENS[3 + i] * (CONTRAST_LEVELS - contrast)) >> (3 + dimming)
    }
    await send(SET_DOWN, rangeOf(glass.top + (glass.height >> 1) - SCREEN_HEIGHT, TALL))
    const everything = Buffer.alloc(SCREEN_WIDTH)
    everything.fillAt(0, SCREEN_WIDTH, 1)
    await show(everything)
  }
  if (awake === isAwake) return
  isAwake = awake
  await send(awake ? SLEEP_OUT : DISPLAY_OFF)
  await ds.sleep(awake ? WAKE_MS : SETTLE_MS)
  await send(awake ? DISPLAY_ON : SLEEP_IN)
  setLight(awake)
}

/**
 * Doubles each pixel downwards, a byte at a time, where `blit` would go pixel by pixel. Each byte
 * gets 16 rows. Its halves, quarters and bits are then moved apart, by drawing the strip on itself
 * further down and erasing where the two copies mix. The last copy fills the gaps.
 */
function stretchStrip(x: number): void {
  stretched.fill(0)
  drawOnPairs(Image.alloc(STRIP_BYTES, 8, 1, screen.buffer, x * COLUMN_BYTES), 0, 0)
  drawOnStretched(stretched, 0, 4)
  fillBytes(0, 4, 2 * STRIP_BYTES, 4, 0)
  drawOnStretched(stretched, 0, 2)
  fillBytes(0, 2, 2 * STRIP_BYTES, 2, 0)
  drawOnStretched(stretched, 0, 1)
  fillBytes(0, 1, 2 * STRIP_BYTES, 1, 0)
  fillBytes(0, 5, 2 * STRIP_BYTES, 1, 0)
  drawOnStretched(stretched, 0, 1)
}

/** Fills `stacked` with the strip that starts at the screen's column `x`. */
function scaleStrip(x: number): void {
  stretchStrip(x)
  stacked.fill(0)
  stacked.drawTransparentImage(stretched, 0, 0)
  stacked.drawTransparentImage(stretched, 0, TALL)
}

/** The first and last of some columns or rows, high byte first. */
function rangeOf(first: number, count: number): Buffer {
  const last = first + count - 1
  range[0] = first >> 8
  range[1] = first & 255
  range[2] = last >> 8
  range[3] = last & 255
  return range
}
