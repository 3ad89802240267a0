import type { BoardDescription } from "../../sim/boards/board"

export type Chip = "rp2040" | "esp32" | "esp32c3"

/** A microcontroller board that a handheld is built round. */
export interface Module {
  name: string
  chip: Chip
  /** What goes before a GPIO's number in its name. */
  pinPrefix: string
  /** Both headers from the top down, seen from the chip's side. A number is a GPIO. */
  left: (number | string)[]
  right: (number | string)[]
  usbAt: "top" | "bottom"
  /** Pins on the headers that a handheld cannot have, by reason. */
  taken: Record<string, number[]>
  /** Pins that can neither drive a line nor pull it up. */
  inputOnly: number[]
}

const header = (labels: string): (number | string)[] =>
  labels.split(" ").map((label) => (/^\d+$/.test(label) ? Number(label) : label))

export const MODULES: Record<BoardDescription["module"], Module> = {
  pico: {
    name: "Raspberry Pi Pico (not a Pico W or a Pico 2)",
    chip: "rp2040",
    pinPrefix: "GP",
    left: header("0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15"),
    right: header("VBUS VSYS GND EN 3V3 VREF 28 GND 27 26 RUN 22 GND 21 20 19 18 GND 17 16"),
    usbAt: "top",
    taken: {},
    inputOnly: [],
  },
  "esp32-devkitc": {
    name: "ESP32 DevKitC",
    chip: "esp32",
    pinPrefix: "IO",
    left: header("3V3 EN 36 39 34 35 32 33 25 26 27 14 12 GND 13 9 10 11 5V"),
    right: header("GND 23 22 1 3 21 GND 19 18 5 17 16 4 0 2 15 8 7 6"),
    usbAt: "bottom",
    taken: {
      "belongs to the flash chip": [6, 7, 8, 9, 10, 11],
      "belongs to the serial port that flashes the chip": [1, 3],
      "belongs to the PSRAM of some modules": [16, 17],
      "decides how the chip boots": [0, 2, 12],
    },
    inputOnly: [34, 35, 36, 39],
  },
  "esp32c3-supermini": {
    name: "ESP32-C3 SuperMini",
    chip: "esp32c3",
    pinPrefix: "IO",
    left: header("5 6 7 8 9 10 20 21"),
    right: header("5V GND 3V3 4 3 2 1 0"),
    usbAt: "top",
    taken: { "decides how the chip boots": [2, 8, 9] },
    inputOnly: [],
  },
}

export function moduleOf(board: BoardDescription): Module {
  return MODULES[board.module]
}
