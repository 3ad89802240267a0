import type { BoardDescription } from "../lib/board"

export const board: BoardDescription = {
  title: "Pimoroni Pico Explorer, without soldering",
  module: "pico",
  parts: ["Pimoroni Pico Explorer Base", "1 jumper wire"],
  panel: {
    kind: "st7789",
    sck: 18,
    mosi: 19,
    cs: 17,
    dc: 16,
    width: 240,
    height: 240,
    offset: [0, 0],
    rotation: 0,
    corners: ["up", "down", "left", "right"],
  },
  buttons: { up: 12, down: 13, left: 14, right: 15 },
  buzzer: 0,
  cable: 2,
  spare: 4,
  readyMade: true,
  notes: [
    "For sound, join GP0 to AUDIO with the jumper wire.",
    "A is up, B down, X left and Y right. The screen shows an arrow beside each.",
  ],
}
