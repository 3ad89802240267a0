import { i2cKHz, type PanelDescription } from "../../lib/board"
import { I2C_CLOCKS_A_BYTE, SPI_CLOCKS_A_BYTE } from "../../sim/chip/buses"
import type { PanelTime } from "../../sim/host/chip-time"

/** What the RP2040's divider makes of the speed that each driver asks for. */
const SPI_KHZ = { pcd8544: 125_000 / 32, "oled-spi": 125_000 / 32, st7789: 125_000 / 4 }

// From profiles of the emulated Pico's firmware.
/** Setting a pin. */
export const PIN_MS = 0.015
/** For each byte of an image, turning its pixels into colours while the bus waits. */
export const COLOUR_MS = 0.00008

/** The bytes that each driver sends, and its own time. A test compares the sum with the benchmark's estimate. */
const DRIVERS = {
  pcd8544: { anyBytes: 2, anyMs: 0.7, stripBytes: 126, stripMs: 0 },
  oled: { anyBytes: 8, anyMs: 0.45, stripBytes: 126, stripMs: 0.2 },
  "oled-spi": { anyBytes: 18, anyMs: 5.2, stripBytes: 126, stripMs: 0 },
  st7789: { anyBytes: 0, anyMs: 0.15, stripBytes: 8064, stripMs: 2.25 },
}

export function panelTime(panel: PanelDescription): PanelTime {
  const { anyBytes, anyMs, stripBytes, stripMs } = DRIVERS[panel.kind]
  return {
    anyMs: anyMs + anyBytes * byteMs(panel),
    stripMs: stripMs + stripBytes * byteMs(panel),
  }
}

/** How long one byte is on a Pico's bus to this panel. */
export function byteMs(panel: PanelDescription): number {
  if (panel.kind === "oled") return I2C_CLOCKS_A_BYTE / Number(i2cKHz(panel))
  return SPI_CLOCKS_A_BYTE / SPI_KHZ[panel.kind]
}
