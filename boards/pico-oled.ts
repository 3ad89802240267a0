import type { BoardDescription } from "../lib/board"

export const board: BoardDescription = {
  title: "Pico with an OLED",
  module: "pico",
  parts: [
    "128×64 I2C OLED module (SSD1306 or SH1106)",
    "4 push buttons",
    "passive buzzer",
    "330 Ω resistor",
  ],
  panel: { kind: "oled", sda: 4, scl: 5 },
  buttons: { up: 10, down: 11, left: 12, right: 13 },
  buzzer: 15,
  cable: 2,
  spare: 0,
}
