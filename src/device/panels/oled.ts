import * as ds from "@devicescript/core"
import { Panel } from "../../core/machine"
import { jacdacBuzzer } from "../buzzer"
import { transfer, useAddress } from "./i2c"
import { clearPages, showPages } from "./sh1106"
import { showColumns } from "./ssd1306"

// A 128×64 OLED. An SH1106 is often sold as an SSD1306, so the module is asked which it is.
// Each transfer starts with a control byte: 00 for commands, 40 for data, 80 for one command.

const USUAL_ADDRESS = 0x3c
const RETRY_MS = 3000
const BEEP_PERIOD = 2000
const BEEP_MS = 200

/** Off; clock, 64 rows, no offset or scroll; upright; row wiring; show the memory, not inverted. */
const COMMON_SETUP = hex`00 ae d580 a83f d300 40 a1 c8 da12 a4 a6`
/** Charge pump on; the whole memory, a page at a time. */
const SSD1306_SETUP = hex`00 8d14 2000 21007f 220007 2002`
/** Vertical addressing, in the six middle pages. */
const SSD1306_WINDOW = hex`00 2001 220106`
/** Voltage converter on. */
const SH1106_SETUP = hex`00 ad8b`
const WRITE_TEST_BYTES = hex`80b0 8000 8010 40 a55a`
const READ_TEST_BYTES = hex`80b0 8000 8010 40`

const DISPLAY_OFF = 0xae
/** Contrast, then off or on. */
const settings = Buffer.from(hex`00 8180 ae`)

export async function startOled(buzzer: ds.Buzzer, knownSh1106?: boolean): Promise<Panel> {
  await findPanel(buzzer)
  const isSh1106 = knownSh1106 ?? (await canReadBack())
  await transfer(isSh1106 ? SH1106_SETUP : SSD1306_SETUP)
  await clearPages(isSh1106 ? 132 : 128)
  if (!isSh1106) await transfer(SSD1306_WINDOW)
  return { show: isSh1106 ? showPages : showColumns, adjust }
}

/** Tries both addresses, and beeps for as long as neither answers. */
async function findPanel(buzzer: ds.Buzzer): Promise<void> {
  for (let attempt = 0; ; attempt += 1) {
    useAddress(USUAL_ADDRESS + (attempt & 1))
    if (!(await transfer(COMMON_SETUP))) return
    if (!(attempt & 1)) continue
    if (attempt === 1)
      console.error("No OLED answers at 0x3C or 0x3D. Check SDA, SCL and its power.")
    await ds.sleep(RETRY_MS)
    if (buzzer) await jacdacBuzzer(buzzer)(BEEP_PERIOD, BEEP_MS)
  }
}

/** Only an SH1106 lets its memory be read over I2C. The first byte that it gives is a dummy. */
async function canReadBack(): Promise<boolean> {
  const reply = Buffer.alloc(3)
  await transfer(WRITE_TEST_BYTES)
  await transfer(READ_TEST_BYTES, reply)
  return reply.getAt(1, "u16") === 0x5aa5
}

/** An OLED has no backlight, so that setting dims it. */
async function adjust(contrast: number, backlight: boolean, awake: boolean): Promise<void> {
  settings[2] = (contrast * 16 + 15) >> (backlight ? 0 : 2)
  settings[3] = DISPLAY_OFF + +awake
  await transfer(settings)
}
