import type { BoardDescription } from "../lib/board"

export const board: BoardDescription = {
  title: "Pico with a Nokia 5110 LCD",
  module: "pico",
  parts: [
    "Nokia 5110 LCD module (PCD8544)",
    "4 push buttons",
    "passive buzzer",
    "2 resistors of 330 Ω",
  ],
  panel: { kind: "pcd8544", sck: 18, mosi: 19, cs: 17, dc: 20, reset: 21, light: 22 },
  buttons: { up: 10, down: 11, left: 12, right: 13 },
  buzzer: 15,
  cable: 2,
  spare: 0,
}
