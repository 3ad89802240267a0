import { sleep } from "@devicescript/core"
import { Panel } from "../../core/machine"
import { COMMON_SETUP, settingsFor, UPSIDE_DOWN } from "./oled-commands"
import { clearPages, SH1106_COLUMNS, showByPages } from "./pages"
import { send, SpiWiring, startSpi } from "./spi"

// A 128×64 OLED on SPI, where it cannot be asked which controller it has. Page addressing suits all
// three, and an SH1106 that is taken for one of the others only shows the picture two pixels left.

/** The most that an SH1106 takes. */
const HZ = 4_000_000
/** The large modules' own supply is slow to rise. */
const SETTLE_MS = 100
/** Only an SSD1306 needs this. The others pass over its first byte, and take the second for a column. */
const CHARGE_PUMP_ON = hex`8d14`
const SET_PAGE = 0xb0
const SET_HIGH_COLUMN = 0x10

const address = Buffer.alloc(3)

/** `columns` is the width of the controller's memory. */
export async function startSpiOled(
  wiring: SpiWiring,
  isUpsideDown: boolean,
  columns: number,
  mayNeedPump: boolean,
): Promise<Panel> {
  await startSpi(wiring, HZ)
  await sleep(SETTLE_MS)
  await send(COMMON_SETUP)
  if (isUpsideDown) await send(UPSIDE_DOWN)
  if (mayNeedPump) await send(CHARGE_PUMP_ON)
  // A narrower memory wraps round.
  await clearPages(sendPage, SH1106_COLUMNS)
  return { show: showByPages(sendPage, columns), adjust }
}

async function sendPage(
  page: number,
  column: number,
  pixels: Buffer,
  first: number,
  count: number,
): Promise<void> {
  const bytes = Buffer.alloc(count)
  bytes.blitAt(0, pixels, first, count)
  address[0] = SET_PAGE + page
  address[1] = column & 15
  address[2] = SET_HIGH_COLUMN + (column >> 4)
  await send(address, bytes)
}

async function adjust(contrast: number, backlight: boolean, awake: boolean): Promise<void> {
  await send(settingsFor(contrast, backlight, awake))
}
