// What the SSD1306, SSD1309 and SH1106 are told on either bus. Each list starts with 00, which on
// I2C says that commands follow, and on SPI is a harmless command.

/** Off; clock, 64 rows, no offset or scroll; upright; row wiring; show the memory, not inverted. */
export const COMMON_SETUP = hex`00 ae d580 a83f d300 40 a1 c8 da12 a4 a6`
/** Scans the columns and the rows the other way. */
export const UPSIDE_DOWN = hex`00 a0 c0`

const DISPLAY_OFF = 0xae
/** Contrast, then off or on. */
const settings = Buffer.from(hex`00 8180 ae`)

/** An OLED has no backlight, so that setting dims it. */
export function settingsFor(contrast: number, backlight: boolean, awake: boolean): Buffer {
  settings[2] = (contrast * 16 + 15) >> (backlight ? 0 : 2)
  settings[3] = DISPLAY_OFF + +awake
  return settings
}
