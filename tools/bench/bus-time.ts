import { i2cKHz, type PanelDescription } from "../../lib/board"
import { I2C_CLOCKS_A_BYTE, SPI_CLOCKS_A_BYTE } from "../../sim/chip/buses"

/** What the RP2040's divider makes of the speed that each driver asks for. */
const SPI_KHZ = { pcd8544: 125_000 / 32, "oled-spi": 125_000 / 32, st7789: 125_000 / 4 }

/** How long one byte is on a Pico's bus to this panel. */
export function byteMs(panel: PanelDescription): number {
  if (panel.kind === "oled") return I2C_CLOCKS_A_BYTE / Number(i2cKHz(panel))
  return SPI_CLOCKS_A_BYTE / SPI_KHZ[panel.kind]
}
