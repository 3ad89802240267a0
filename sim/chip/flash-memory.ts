import type { RP2040 } from "rp2040js"
import { blockSize, decodeBlock } from "uf2"

export const FLASH_AT = 0x10000000
const FLASH_SIZE = 2 * 1024 * 1024
const SECTOR = 4096
const PAGE = 256
/** Typical for the Pico's W25Q16JV. */
const ERASE_MS = 45
const PROGRAM_MS = 0.4

const ROM_TABLE_POINTER = 0x14
const SERIAL_INTERFACE = 0x18000
const SERIAL_DATA = 0x60
const READ_UNIQUE_ID = 0x4b
/** The command, four dummy bytes and eight of the id. */
const UNIQUE_ID_BYTES = 13

export function blankFlash(): Uint8Array {
  return new Uint8Array(FLASH_SIZE).fill(0xff)
}

/** What dropping a UF2 on the Pico's drive does: each sector that it touches is erased and written. */
export function withUf2(before: Uint8Array, uf2: Uint8Array): Uint8Array {
  const flash = before.slice()
  const erased = new Set<number>()
  for (let at = 0; at < uf2.length; at += blockSize) {
    const { flashAddress, payload } = decodeBlock(uf2.subarray(at, at + blockSize))
    const offset = flashAddress - FLASH_AT
    const sector = offset - (offset % SECTOR)
    if (!erased.has(sector)) flash.fill(0xff, sector, sector + SECTOR)
    erased.add(sector)
    flash.set(payload, offset)
  }
  return flash
}

export function flashOf(mcu: RP2040): Uint8Array {
  return mcu.flash.slice(0, FLASH_SIZE)
}

/**
 * rp2040js has no flash chip to send commands to, so these stand in for the boot ROM's flash
 * routines, by address. Each returns how many milliseconds it takes.
 */
export function flashRoutines(mcu: RP2040, flushCache: () => void): Map<number, () => number> {
  const { registers } = mcu.core
  const nothing = (): number => 0
  const byCode: Record<string, () => number> = {
    IF: nothing,
    EX: nothing,
    CX: nothing,
    FC: () => (flushCache(), 0),
    RE: () => {
      const [offset, length] = registers
      mcu.flash.fill(0xff, offset, offset + length)
      return (length / SECTOR) * ERASE_MS
    },
    RP: () => {
      const [offset, source, length] = registers
      // Programming can only clear bits.
      for (let at = 0; at < length; at++) mcu.flash[offset + at] &= mcu.readUint8(source + at)
      return (length / PAGE) * PROGRAM_MS
    },
  }
  const routines = new Map<number, () => number>()
  for (let entry = mcu.readUint16(ROM_TABLE_POINTER); mcu.readUint16(entry); entry += 4) {
    const routine = byCode[String.fromCharCode(mcu.readUint8(entry), mcu.readUint8(entry + 1))]
    if (routine) routines.set(mcu.readUint16(entry + 2) & ~1, routine)
  }
  return routines
}

/** The firmware's Jacdac address is the flash chip's id, and an address of 0 does not work. */
export function giveUniqueId(mcu: RP2040, random: () => number): void {
  const serial = mcu.peripherals[SERIAL_INTERFACE]
  const read = serial.readUint32.bind(serial)
  const write = serial.writeUint32.bind(serial)
  let bytesLeft = 0
  serial.writeUint32 = (offset, value) => {
    if (offset === SERIAL_DATA && value === READ_UNIQUE_ID) bytesLeft ||= UNIQUE_ID_BYTES
    write(offset, value)
  }
  serial.readUint32 = (offset) => {
    if (offset !== SERIAL_DATA || !bytesLeft) return read(offset)
    bytesLeft -= 1
    return random() & 0xff
  }
}
