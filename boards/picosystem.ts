import type { BoardDescription } from "../lib/board"

// The pins, the panel's registers and the battery's divider are those of Pimoroni's PicoSystem SDK.

export const board: BoardDescription = {
  title: "Pimoroni PicoSystem, finished, with case and battery",
  module: "picosystem",
  parts: ["USB-C data cable"],
  panel: {
    kind: "st7789",
    sck: 6,
    mosi: 7,
    cs: 5,
    dc: 9,
    reset: 4,
    light: 12,
    width: 240,
    height: 240,
    offset: [0, 0],
    rotation: 0,
    setup: [
      // Porches and frame rate.
      [0xb2, 0x0c, 0x0c, 0x00, 0x33, 0x33],
      [0xc6, 0x1e],
      // Voltages and their control.
      [0xb7, 0x14],
      [0xbb, 0x25],
      [0xc0, 0x2c],
      [0xc2, 0x01],
      [0xc3, 0x12],
      [0xc4, 0x20],
      [0xd0, 0xa4, 0xa1],
      // Gamma.
      [0x26, 0x01],
      [0xe0, 0xd0, 0x04, 0x0d, 0x11, 0x13, 0x2b, 0x3f, 0x54, 0x4c, 0x18, 0x0d, 0x0b, 0x1f, 0x23],
      [0xe1, 0xd0, 0x04, 0x0c, 0x11, 0x13, 0x2c, 0x3f, 0x44, 0x51, 0x2f, 0x1f, 0x1f, 0x20, 0x23],
    ],
  },
  buttons: { up: 23, down: 20, left: 22, right: 21, pause: [18, 19, 17] },
  buzzer: 11,
  battery: { pin: 26, divider: 3, low: 3.5, full: 4.1 },
  spare: 0,
  readyMade: true,
  notes: ["The pad steers, and A, B or X pauses. There is no link cable."],
}
