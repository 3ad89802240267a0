import type { BoardDescription } from "../lib/board"

export const board: BoardDescription = {
  title: "ESP32 DevKitC with a Nokia 5110 LCD",
  module: "esp32-devkitc",
  parts: [
    "Nokia 5110 LCD module (PCD8544)",
    "4 push buttons",
    "passive buzzer",
    "2 resistors of 330 Ω",
  ],
  panel: { kind: "pcd8544", sck: 18, mosi: 23, cs: 19, dc: 21, reset: 22, light: 4 },
  buttons: { up: 32, down: 33, left: 25, right: 26 },
  buzzer: 27,
  cable: 13,
}
