import { Image } from "@devicescript/graphics"
import { CONTRAST_LEVELS, Panel, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { screen } from "../../ui/screen"
import { send, sendImage, setLight, SpiWiring, startSpi } from "./spi"

// The Nokia 5110 LCD. Addressed vertically, its memory is laid out exactly as the screen's is.

/** How a module's glass is driven: its bias, and the voltage settings at both ends of the contrast. */
export interface Drive {
  bias: number
  lowest: number
  highest: number
}

const MAX_HZ = 4_000_000
const COLUMN_BYTES = SCREEN_HEIGHT / 8
const SET_COLUMN = 0x80
const SET_VOLTAGE = 0x80
const SET_BIAS = 0x10
const VERTICAL = 0x22
const POWER_DOWN = 0x04
const BITS_REVERSED = 2

/** The top bank, then the column. */
const address = Buffer.from(hex`40 80`)
/** Extended commands: voltage, bias, temperature. Basic commands: power, normal video. */
const settings = Buffer.from(hex`23 80 10 04 22 0c`)
let drive: Drive

/** `show` is one of the two below. A board's program carries only the one that it names. */
export async function startPcd8544(
  wiring: SpiWiring,
  glass: Drive,
  show: Panel["show"],
): Promise<Panel> {
  drive = glass
  settings[2] = SET_BIAS + glass.bias
  await startSpi(wiring, MAX_HZ)
  // A reset leaves noise in the memory.
  await send(hex`22 40 80`, screen.buffer)
  return { show, adjust }
}

/** One transfer from the first change to the last is quicker here than one for each. */
export async function showUpright(changed: Buffer): Promise<void> {
  const first = changed.indexOf(1)
  const size = (changed.indexOf(1, 0, -SCREEN_WIDTH) + 1 - first) * COLUMN_BYTES
  const columns = Buffer.alloc(size)
  columns.blitAt(0, screen.buffer, first * COLUMN_BYTES, size)
  address[1] = SET_COLUMN + first
  await send(address, columns)
}

/**
 * The controller cannot turn its picture. Half a turn is the same bits in the opposite order, which
 * the firmware does quickly to an image that is one byte tall; its `flipY` goes pixel by pixel.
 */
export async function showUpsideDown(changed: Buffer): Promise<void> {
  const first = changed.indexOf(1)
  const end = changed.indexOf(1, 0, -SCREEN_WIDTH) + 1
  const bytes = Image.alloc((end - first) * COLUMN_BYTES, 8, 1)
  bytes.buffer.blitAt(0, screen.buffer, first * COLUMN_BYTES, bytes.width)
  bytes.flipX()
  address[1] = SET_COLUMN + SCREEN_WIDTH - end
  await send(address)
  await sendImage(bytes, hex``, BITS_REVERSED)
}

async function adjust(contrast: number, backlight: boolean, awake: boolean): Promise<void> {
  const rise = Math.idiv(contrast * (drive.highest - drive.lowest), CONTRAST_LEVELS - 1)
  settings[1] = SET_VOLTAGE + drive.lowest + rise
  settings[4] = awake ? VERTICAL : VERTICAL | POWER_DOWN
  await send(settings)
  setLight(backlight && awake)
}
