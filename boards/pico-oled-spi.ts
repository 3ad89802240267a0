import type { BoardDescription } from "../lib/board"

export const board: BoardDescription = {
  title: "Pico with an SPI OLED, up to 2.42 inches",
  module: "pico",
  parts: [
    "128×64 SPI OLED module with 7 pins (SSD1306, SSD1309 or SH1106)",
    "4 push buttons",
    "passive buzzer",
    "330 Ω resistor",
  ],
  panel: { kind: "oled-spi", sck: 18, mosi: 19, cs: 17, dc: 20, reset: 21 },
  buttons: { up: 10, down: 11, left: 12, right: 13 },
  buzzer: 15,
  cable: 2,
  spare: 0,
  notes: ["Some modules mark SCK as D0 or SCL, and SDA as D1 or DIN."],
}
