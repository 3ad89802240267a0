import { concatBytes, cString, fromText, toHex, viewOf, words } from "../../lib/bytes"
import type { Board } from "../../lib/board"
import { DEVICE_NAME, formatStamp } from "../../lib/usb/stamp"
import { moduleOf } from "../boards/modules"
import { drivenPins, pinName } from "../boards/pins"
import { fnv1a } from "./fnv"

// The firmware reads its board's settings from a block of flash: a header, entries sorted by the
// hash of their key, and then the strings.

export type FirmwareConfig = Record<string, number | string>

const MAGIC = [0x47464344, 0xcab49b0a]
const BUCKETS_AT = 24
const BUCKETS = 32
const HEADER_SIZE = BUCKETS_AT + 2 * BUCKETS
const KEY_SIZE = 16
const ENTRY_SIZE = KEY_SIZE + 8
const INTEGER = 1
const STRING = 2
/** Jacdac product ids are random numbers that start with 3. */
const PRODUCT_ID = 0x3b71c4d2

/** What must be in the firmware itself, because a program's own settings come too late. */
export function configFor(board: Board, link: boolean): FirmwareConfig {
  const { chip } = moduleOf(board)
  return {
    devName: DEVICE_NAME,
    productId: PRODUCT_ID,
    archId: chip,
    ...(link && board.cable !== undefined && { "jacdac.pin": board.cable }),
    // This keeps the radio off even while there is no program.
    ...(chip !== "rp2040" && { devNetwork: 1 }),
    // Each pin that is listed costs heap.
    ...Object.fromEntries(drivenPins(board).map((pin) => [`pins.${pinName(board, pin)}`, pin])),
  }
}

/** What stands for some bytes in a stamp. */
export const fingerprint = (bytes: Uint8Array): string => toHex(words(fnv1a(bytes)))

export function settingsFingerprint(board: Board, link: boolean): string {
  return fingerprint(encodeConfig(configFor(board, link)))
}

/** The settings as they are flashed: under a name from which an update can tell what they are. */
export function stampedConfig(board: Board, link: boolean, code: Uint8Array): FirmwareConfig {
  const settings = settingsFingerprint(board, link)
  const devName = formatStamp({ board: board.id, settings, firmware: fingerprint(code) })
  return { ...configFor(board, link), devName }
}

export function encodeConfig(config: FirmwareConfig): Uint8Array {
  const entries = Object.entries(config)
    .map(([key, value]) => ({ key, value, hash: hashOf(key) }))
    .sort((a, b) => a.hash - b.hash)
  const table = new Uint8Array(HEADER_SIZE + (entries.length + 1) * ENTRY_SIZE)
  let strings: Uint8Array = new Uint8Array()
  entries.forEach(({ key, value, hash }, index) => {
    const at = HEADER_SIZE + index * ENTRY_SIZE
    table.set(fromText(key), at)
    if (typeof value === "number") table.set(words(hash | (INTEGER << 16), value), at + KEY_SIZE)
    else {
      const typeAndSize = STRING | (fromText(value).length << 2)
      table.set(words(hash | (typeAndSize << 16), table.length + strings.length), at + KEY_SIZE)
      strings = concatBytes(strings, fromText(`${value}\0`))
    }
  })
  // An entry with an empty key and the highest hash ends the list.
  table.fill(0xff, table.length - ENTRY_SIZE + 1)
  table.set(words(...MAGIC, table.length + strings.length, entries.length))
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    const before = entries.filter(({ hash }) => hash < (bucket * 0x10000) / BUCKETS)
    viewOf(table).setUint16(BUCKETS_AT + 2 * bucket, before.length, true)
  }
  return concatBytes(table, strings)
}

/** The settings in a block, or undefined if it holds none. */
export function decodeConfig(block: Uint8Array): FirmwareConfig | undefined {
  const view = viewOf(block)
  if (block.length < HEADER_SIZE) return undefined
  if (MAGIC.some((word, index) => view.getUint32(4 * index, true) !== word)) return undefined
  const end = Math.min(HEADER_SIZE + view.getUint16(12, true) * ENTRY_SIZE, block.length)
  const config: FirmwareConfig = {}
  for (let at = HEADER_SIZE; at + ENTRY_SIZE <= end; at += ENTRY_SIZE) {
    const value = view.getUint32(at + KEY_SIZE + 4, true)
    const isString = (block[at + KEY_SIZE + 2] & 3) === STRING
    config[cString(block, at)] = isString ? cString(block, value) : value
  }
  return config
}

function hashOf(key: string): number {
  const hash = fnv1a(fromText(key))
  return (hash ^ (hash >>> 16)) & 0xffff
}
