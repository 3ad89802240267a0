import type { BoardDescription } from "../lib/board"

export const board: BoardDescription = {
  title: "ESP32-C3 SuperMini with an OLED",
  module: "esp32c3-supermini",
  parts: [
    "128×64 I2C OLED module (SSD1306 or SH1106)",
    "4 push buttons",
    "passive buzzer",
    "330 Ω resistor",
  ],
  panel: { kind: "oled", sda: 6, scl: 7 },
  buttons: { up: 0, down: 1, left: 4, right: 5 },
  buzzer: 10,
  cable: 20,
}
