import type { Chip } from "../boards/modules"

/** Bytes, and where in flash they go. */
export interface Region {
  address: number
  bytes: Uint8Array
}

/** Where the stock firmware comes from, and how it divides a chip's flash. */
export interface ChipLayout {
  name: string
  repository: string
  file: string
  firmwareAt: number
  configAt: number
  configSize: number
  storeAt: number
  storePages: number
}

const ESP32_LAYOUT = {
  repository: "devicescript-esp32",
  configAt: 0x9000,
  configSize: 0x2000,
  storeAt: 0x1c0000,
  storePages: 64,
}

export const CHIPS: Record<Chip, ChipLayout> = {
  rp2040: {
    name: "RP2040",
    repository: "devicescript-pico",
    file: "devicescript-rp2040-pico.uf2",
    firmwareAt: 0x10000000,
    configAt: 0x100dc000,
    configSize: 0x1000,
    storeAt: 0x100e0000,
    storePages: 32,
  },
  esp32: {
    ...ESP32_LAYOUT,
    name: "ESP32",
    file: "devicescript-esp32-esp32_bare-0x1000.bin",
    firmwareAt: 0x1000,
  },
  esp32c3: {
    ...ESP32_LAYOUT,
    name: "ESP32-C3",
    file: "devicescript-esp32c3-esp32c3_bare-0x0.bin",
    firmwareAt: 0,
  },
  esp32s3: {
    ...ESP32_LAYOUT,
    name: "ESP32-S3",
    file: "devicescript-esp32s3-esp32s3_bare-0x0.bin",
    firmwareAt: 0,
  },
}

export const hexAddress = (address: number): string => `0x${address.toString(16)}`

export const ERASED = 0xff

/** Lays regions over one another in order, as one, with erased flash in any gap. */
export function merge(regions: Region[]): Region {
  const address = Math.min(...regions.map((region) => region.address))
  const end = Math.max(...regions.map((region) => region.address + region.bytes.length))
  const bytes = new Uint8Array(end - address).fill(ERASED)
  for (const region of regions) bytes.set(region.bytes, region.address - address)
  return { address, bytes }
}

/** Fills a region out with erased flash to a multiple of `size`. */
export function padded({ address, bytes }: Region, size: number): Region {
  const whole = new Uint8Array(Math.ceil(bytes.length / size) * size).fill(ERASED)
  whole.set(bytes)
  return { address, bytes: whole }
}
