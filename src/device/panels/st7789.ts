import * as ds from "@devicescript/core"
import { CONTRAST_LEVELS, Key, Panel, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { CORNER_ARROW } from "../../generated/sprites"
import { allocImage, screen } from "../../ui/screen"
import { drawSprite } from "../../ui/sprite"
import { chipSelect, dataOrCommand, send, setLight, SpiNatives, SpiWiring, startSpi } from "./spi"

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
const STRIP = 21
const CORNER_COLUMNS = 14
const TALL = 2 * SCREEN_HEIGHT
const RGB565_BY_ROW = 0x10001

const RESET = hex`01`
const SLEEP_IN = hex`10`
const SLEEP_OUT = hex`11`
const INVERT = hex`21`
const DISPLAY_OFF = hex`28`
const DISPLAY_ON = hex`29`
const SET_ACROSS = hex`2a`
const SET_DOWN = hex`2b`
const WRITE_PIXELS = hex`2c`
const SET_ORIENTATION = hex`36`
const SET_COLOUR_MODE = hex`3a`
const SIXTEEN_BITS = hex`55`
/** Red, green and blue of the LCD's blank, then of its ink. */
const GREENS = hex`a8c484 1e2a1c`

/** A column of the screen, twice over, in four-bit colour. */
const DOUBLED_BYTES = SCREEN_HEIGHT

const scaled = Buffer.alloc(2 * STRIP * DOUBLED_BYTES)
const copyToScaled = scaled.blitAt
const palette = Buffer.alloc(16 * 3)
const range = Buffer.alloc(4)
let pictureLeft: number
let glass: Glass
let isAwake = false
let coloursShown: number

export async function startSt7789(wiring: SpiWiring, visible: Glass): Promise<Panel> {
  glass = visible
  pictureLeft = glass.left + (glass.width >> 1) - SCREEN_WIDTH
  await startSpi(wiring, HZ)
  await send(RESET)
  await ds.sleep(SETTLE_MS)
  await send(SET_COLOUR_MODE, SIXTEEN_BITS)
  await send(SET_ORIENTATION, Buffer.from([glass.orientation]))
  // These panels' glass shows a negative unless the controller inverts.
  await send(INVERT)

  // The palette is still black, which clears the border.
  for (let top = 0; top < glass.height; top += TALL) {
    await send(SET_DOWN, rangeOf(glass.top + Math.min(top, glass.height - TALL), TALL))
    for (let left = 0; left < glass.width; left += 2 * STRIP) {
      await sendStrip(0, STRIP, glass.left + Math.min(left, glass.width - 2 * STRIP))
    }
  }
  return { show, adjust }
}

/** Draws an arrow in the border: at the top left, bottom left, top right and bottom right. */
export async function labelCorners(keys: Key[]): Promise<void> {
  palette.blitAt(3, GREENS, 0, 3)
  for (let corner = 0; corner < 4; corner += 1) {
    drawSprite(CORNER_ARROW, 3, corner & 1 ? SCREEN_HEIGHT - 17 : 10, keys[corner])
    await send(SET_DOWN, rangeOf(glass.top + (corner & 1) * (glass.height - TALL), TALL))
    const left = glass.left + (corner >> 1) * (glass.width - 2 * CORNER_COLUMNS)
    await sendStrip(0, CORNER_COLUMNS, left)
    screen.fill(0)
  }
}

async function show(changed: Buffer): Promise<void> {
  const find = changed.indexOf
  let first = find(1)
  while (first >= 0) {
    let end = find(0, first)
    if (end > first + STRIP) end = first + STRIP
    await sendStrip(first, end - first, pictureLeft + 2 * first)
    first = find(1, end)
  }
}

/**
 * Sends `count` of the screen's columns, from `first` on, to the controller's from `left` on. `blit`
 * would scale them pixel by pixel. But an image is kept by columns, so two copies, one above the
 * other, hold each column twice; and two of those, side by side, hold each row twice.
 */
async function sendStrip(first: number, count: number, left: number): Promise<void> {
  const stacked = allocImage(count, TALL, 4, scaled)
  stacked.fill(0)
  stacked.drawTransparentImage(screen, -first, 0)
  stacked.drawTransparentImage(screen, -first, SCREEN_HEIGHT)
  copyToScaled(count * DOUBLED_BYTES, scaled, 0, count * DOUBLED_BYTES)
  const picture = allocImage(4 * count, SCREEN_HEIGHT, 4, scaled)

  // These are calls of `send`, written out.
  chipSelect.setMode(ds.GPIOMode.OutputLow)
  dataOrCommand.setMode(ds.GPIOMode.OutputLow)
  await (ds as SpiNatives).spiXfer(SET_ACROSS)
  dataOrCommand.setMode(ds.GPIOMode.OutputHigh)
  await (ds as SpiNatives).spiXfer(rangeOf(left, 2 * count))
  dataOrCommand.setMode(ds.GPIOMode.OutputLow)
  await (ds as SpiNatives).spiXfer(WRITE_PIXELS)
  dataOrCommand.setMode(ds.GPIOMode.OutputHigh)
  await (ds as SpiNatives).spiSendImage(picture, palette, RGB565_BY_ROW)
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
    const everything = Buffer.alloc(SCREEN_WIDTH + 1)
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

/** The first and last of some columns or rows, high byte first. */
function rangeOf(first: number, count: number): Buffer {
  const last = first + count - 1
  range[0] = first >> 8
  range[1] = first & 255
  range[2] = last >> 8
  range[3] = last & 255
  return range
}
