import type { BoardDescription } from "../lib/board"

export const board: BoardDescription = {
  title: "Waveshare Pico-LCD-1.14, without soldering",
  module: "pico",
  parts: ["Waveshare Pico-LCD-1.14, the version with a joystick"],
  panel: {
    kind: "st7789",
    sck: 10,
    mosi: 11,
    cs: 9,
    dc: 8,
    reset: 12,
    light: 13,
    width: 240,
    height: 135,
    offset: [40, 53],
    rotation: 90,
  },
  buttons: { up: 2, down: 18, left: 16, right: 20, pause: [15, 17] },
  cable: 4,
  spare: 0,
  readyMade: true,
  notes: ["The joystick steers, and A or B pauses. There is no buzzer."],
}
