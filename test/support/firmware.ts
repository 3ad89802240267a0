import { encodeBlock } from "uf2"
import { Random } from "../../src/core/random"
import { encodeConfig } from "../../tools/flash/firmware-config"

// Made-up firmware: random bytes inside the real file formats.

export function randomBytes(length: number, seed = 1) {
  const random = new Random(seed)
  return Buffer.from(Array.from({ length }, () => random.below(256)))
}

/** It ends in the middle of a sector. */
export const PICO_CODE = randomBytes(37 * 256)

/** The start of the empty program in a firmware of this version. */
export const versionMark = (major: number, minor: number) =>
  Buffer.from([0x44, 0x65, 0x76, 0x53, 0x0a, 0x6e, 0x29, 0xf1, 0, 0, minor, major])

export function picoFirmware({
  archId = "rp2040",
  family = 0xe48bff56,
  extraAt = undefined,
  mark = Buffer.alloc(0),
} = {}) {
  const code = Buffer.from(PICO_CODE)
  // It straddles two blocks.
  code.set(mark, 250)
  const pieces = []
  for (let at = 0; at < code.length; at += 256) {
    pieces.push({ flashAddress: 0x10000000 + at, payload: code.subarray(at, at + 256) })
  }
  if (archId)
    pieces.push({ flashAddress: 0x100dc000, payload: encodeConfig({ archId, "led.pin": 25 }) })
  if (extraAt) pieces.push({ flashAddress: extraAt, payload: randomBytes(256) })
  const shared = { flags: 0x2000, boardFamily: family, totalBlocks: pieces.length }
  return Buffer.concat(
    pieces.map((piece, blockNumber) => encodeBlock({ ...shared, ...piece, blockNumber })),
  )
}

/** A boot loader, settings, and an application of one segment. */
export function espFirmware(archId: "esp32" | "esp32c3" | "esp32s3", mark = Buffer.alloc(0)) {
  const start = archId === "esp32" ? 0x1000 : 0
  const flash = randomBytes(0x14000)
  for (const image of [start, 0x10000]) {
    flash.set([0xe9, 1], image)
    flash.writeUInt16LE({ esp32: 0, esp32c3: 5, esp32s3: 9 }[archId], image + 12)
    // The newest revision of the chip that it runs on.
    flash.writeUInt16LE(archId === "esp32" ? 399 : 99, image + 17)
    flash.writeUInt32LE(0x3f00, image + 28)
  }
  flash.set(mark, 0x11000)
  flash.fill(0xff, 0x9000, 0xb000).set(encodeConfig({ archId }), 0x9000)
  return flash.subarray(start)
}
