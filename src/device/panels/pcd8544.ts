import { CONTRAST_LEVELS, Panel, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { screen } from "../../ui/screen"
import { send, setLight, SpiWiring, startSpi } from "./spi"

// The Nokia 5110 LCD. Addressed vertically, its memory is laid out exactly as the screen's is.

const MAX_HZ = 4_000_000
const COLUMN_BYTES = SCREEN_HEIGHT / 8
const SET_COLUMN = 0x80
const SET_VOLTAGE = 0x80
const VERTICAL = 0x22
const POWER_DOWN = 0x04
/** The middle level gives 63, which suits most modules. The top gives 84; the glass stands 90. */
const VOLTAGE_STEP = 3
const LOWEST_VOLTAGE = 63 - (CONTRAST_LEVELS / 2) * VOLTAGE_STEP

/** The top bank, then the column. */
const address = Buffer.from(hex`40 80`)
/** Extended commands: voltage, bias 1:48, temperature. Basic commands: power, normal video. */
const settings = Buffer.from(hex`23 80 14 04 22 0c`)

export async function startPcd8544(wiring: SpiWiring): Promise<Panel> {
  await startSpi(wiring, MAX_HZ)
  // A reset leaves noise in the memory.
  await send(hex`22 40 80`, screen.buffer)
  return { show, adjust }
}

/** One transfer from the first change to the last is quicker here than one for each. */
async function show(changed: Buffer): Promise<void> {
  const first = changed.indexOf(1)
  const size = (changed.indexOf(1, 0, -SCREEN_WIDTH) + 1 - first) * COLUMN_BYTES
  const columns = Buffer.alloc(size)
  columns.blitAt(0, screen.buffer, first * COLUMN_BYTES, size)
  address[1] = SET_COLUMN + first
  await send(address, columns)
}

async function adjust(contrast: number, backlight: boolean, awake: boolean): Promise<void> {
  settings[1] = SET_VOLTAGE + LOWEST_VOLTAGE + contrast * VOLTAGE_STEP
  settings[4] = awake ? VERTICAL : VERTICAL | POWER_DOWN
  await send(settings)
  setLight(backlight && awake)
}
