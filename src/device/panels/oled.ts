import * as ds from "@devicescript/core"
import { Key, Panel } from "../../core/machine"
import { isDown } from "../../ui/input"
import { jacdacBuzzer } from "../buzzer"
import { transfer, useAddress } from "./i2c"
import { COMMON_SETUP, settingsFor, UPSIDE_DOWN } from "./oled-commands"
import { clearPages, GLASS_COLUMNS, SH1106_COLUMNS, showByPages } from "./pages"
import { sendPage } from "./sh1106"
import { showColumns } from "./ssd1306"

// A 128×64 OLED on I2C. An SH1106 is often sold as an SSD1306, so the module is asked which it is.
// Each transfer starts with a control byte: 00 for commands, 40 for data, 80 for one command.

const USUAL_ADDRESS = 0x3c
/** Time for the firmware to report a button that is held. */
const BUTTONS_MS = 300
const RETRY_MS = 3000
const BEEP_PERIOD = 2000
const BEEP_MS = 200
const SH1106_STATUS = 8

/** Charge pump on; the whole memory, a page at a time. */
const SSD1306_SETUP = hex`00 8d14 2000 21007f 220007 2002`
/** Vertical addressing, in the six middle pages. */
const SSD1306_WINDOW = hex`00 2001 220106`
/** Voltage converter on. */
const SH1106_SETUP = hex`00 ad8b`

export async function startOled(isUpsideDown: boolean, knownSh1106?: boolean): Promise<Panel> {
  const isSh1106 = knownSh1106 ?? (await hasSh1106Status())
  if (isUpsideDown) await transfer(UPSIDE_DOWN)
  await transfer(isSh1106 ? SH1106_SETUP : SSD1306_SETUP)
  await clearPages(sendPage, isSh1106 ? SH1106_COLUMNS : GLASS_COLUMNS)
  if (isSh1106) return { show: showByPages(sendPage, SH1106_COLUMNS), adjust }
  await transfer(SSD1306_WINDOW)
  return { show: showColumns, adjust }
}

/**
 * Tries both addresses, and beeps for as long as neither answers. It gives up while Down is held,
 * so that the self-test can run with no panel.
 */
export async function findOled(buzzer: ds.Buzzer): Promise<void> {
  for (let attempt = 0; ; attempt += 1) {
    useAddress(USUAL_ADDRESS + (attempt & 1))
    if (!(await transfer(COMMON_SETUP))) return
    if (!(attempt & 1)) continue
    if (attempt === 1) {
      console.error("No OLED answers at 0x3C or 0x3D. Check SDA, SCL and its power.")
    }
    await ds.sleep(BUTTONS_MS)
    if (isDown(Key.Down)) return
    await ds.sleep(RETRY_MS - BUTTONS_MS)
    if (buzzer) await jacdacBuzzer(buzzer)(BEEP_PERIOD, BEEP_MS)
  }
}

/**
 * After commands, a read gives the status byte. It is a transfer of its own, because the ESP32
 * firmware leaves the bus busy between a write and a read in one, and ESP-IDF then resets it.
 */
async function hasSh1106Status(): Promise<boolean> {
  const status = Buffer.alloc(1)
  await transfer(hex``, status)
  return (status[0] & 15) === SH1106_STATUS
}

async function adjust(contrast: number, backlight: boolean, awake: boolean): Promise<void> {
  await transfer(settingsFor(contrast, backlight, awake))
}
