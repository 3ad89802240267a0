import type { BoardDescription } from "../../lib/board"

export { NO_PICO_2 } from "../../lib/board"

export type Chip = "rp2040" | "esp32" | "esp32c3" | "esp32s3"

/** A microcontroller board that a handheld is built round. */
export interface Module {
  name: string
  chip: Chip
  /** What goes before a GPIO's number in its name. */
  pinPrefix: string
  /** Both headers from the top down, seen from the chip's side. A number is a GPIO. */
  left: (number | string)[]
  right: (number | string)[]
  /** Undefined where the pins are listed by number, and not as they lie. */
  usbAt?: "top" | "bottom"
  /** Pins on the headers that a handheld cannot have, by reason. */
  taken: Record<string, number[]>
  /** Pins that can neither drive a line nor pull it up. */
  inputOnly: number[]
  /** Pins that can read a voltage, and about how many volts they read as their most. */
  analogue: { pins: number[]; volts: number }
  /** An analogue pin that is wired to the supply on the module itself, while `enable` is high. */
  supplySense?: { pin: number; divider: number; enable?: number }
  /** An RP2040 module's flash, where it is known. */
  flashMB?: number
  /** How to make an RP2040 show its RPI-RP2 drive. */
  bootsel?: string
}

const header = (labels: string): (number | string)[] =>
  labels.split(" ").map((label) => (/^\d+$/.test(label) ? Number(label) : label))

const span = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index)

const RP2040: Module = {
  name: "RP2040 module with 1 MB of flash or more",
  chip: "rp2040",
  pinPrefix: "GP",
  left: [...span(0, 14), "GND"],
  right: [...span(15, 29), "3V3"],
  taken: {},
  inputOnly: [],
  analogue: { pins: span(26, 29), volts: 3.3 },
  bootsel: "Hold the module's BOOT button as you plug it in.",
}

const PICO: Module = {
  ...RP2040,
  name: "Raspberry Pi Pico or Pico W (a Pico 2 has no firmware)",
  left: header("0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15"),
  right: header("VBUS VSYS GND EN 3V3 VREF 28 GND 27 26 RUN 22 GND 21 20 19 18 GND 17 16"),
  usbAt: "top",
  supplySense: { pin: 29, divider: 3 },
  flashMB: 2,
  bootsel: "Hold BOOTSEL as you plug the Pico in.",
}

export const MODULES: Record<BoardDescription["module"], Module> = {
  pico: PICO,
  // Its radio shares GP29, and the divider is connected only while the radio is not selected.
  "pico-w": {
    ...PICO,
    name: "Raspberry Pi Pico W (a Pico 2 W has no firmware)",
    supplySense: { pin: 29, divider: 3, enable: 25 },
  },
  picosystem: {
    ...RP2040,
    name: "Pimoroni PicoSystem",
    flashMB: 16,
    bootsel: "Plug the PicoSystem in, and hold X as you switch it on.",
  },
  rp2040: RP2040,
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
    analogue: { pins: [32, 33, 34, 35, 36, 39], volts: 3.5 },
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
    analogue: { pins: span(0, 4), volts: 2.9 },
  },
  "esp32s3-devkitc": {
    name: "ESP32-S3 DevKitC-1",
    chip: "esp32s3",
    pinPrefix: "IO",
    left: header("3V3 3V3 RST 4 5 6 7 15 16 17 18 8 3 46 9 10 11 12 13 14 5V GND"),
    right: header("GND 43 44 1 2 42 41 40 39 38 37 36 35 0 45 48 47 21 20 19 GND GND"),
    usbAt: "bottom",
    taken: {
      "belongs to the USB port": [19, 20],
      "belongs to the serial port that flashes the chip": [43, 44],
      "belongs to the PSRAM of some modules": [35, 36, 37],
      "decides how the chip boots": [0, 3, 45, 46],
    },
    inputOnly: [],
    analogue: { pins: span(1, 10), volts: 3.1 },
  },
}

export function moduleOf(board: BoardDescription): Module {
  return MODULES[board.module]
}

/** The module's own divider, if that is what a board's battery is read through. */
export function supplySenseOf(board: BoardDescription): Module["supplySense"] {
  const { supplySense } = moduleOf(board)
  return supplySense?.pin === board.battery?.pin ? supplySense : undefined
}
