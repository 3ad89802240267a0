import type { BoardDescription } from "../lib/board"

export const board: BoardDescription = {
  title: "ESP32-S3 DevKitC-1 with an OLED",
  module: "esp32s3-devkitc",
  parts: [
    "128×64 I2C OLED module (SSD1306 or SH1106)",
    "4 push buttons",
    "passive buzzer",
    "330 Ω resistor",
  ],
  panel: { kind: "oled", sda: 8, scl: 9 },
  buttons: { up: 4, down: 5, left: 6, right: 7 },
  buzzer: 16,
  cable: 21,
  notes: ["Of its two sockets, use the one marked USB: logs and backups do not reach the other."],
}
