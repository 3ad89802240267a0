import { PAGE_SIZE, type Saves } from "../../lib/saves/flash-store"
import type { Board } from "../../lib/board"
import { UserError } from "../../lib/errors"
import { type Chip, moduleOf } from "../boards/modules"
import { MANIFEST } from "../project"
import { CHIPS, merge, padded, type Region } from "./chips"
import type { Firmware } from "./firmware"
import { encodeConfig, stampedConfig } from "./firmware-config"
import { imageRoom } from "./image-room"
import { indexRegion, programRegion } from "./store"
import { readUf2, writeUf2 } from "./uf2"

export interface ImageContents {
  board: Board
  firmware: Firmware
  program: Uint8Array
  /** Whether the firmware is to drive the cable's pin. */
  link: boolean
  /** An update leaves the board's saves alone; otherwise they become `saves`, or none. */
  update?: boolean
  saves?: Saves
}

/**
 * Joins firmware and program, and returns the files to write, checked byte for byte. That is one
 * UF2 or one plain image; but a plain image cannot skip the saves, so an ESP32's update is two.
 */
export function joinImage({
  board,
  firmware,
  program,
  link,
  update,
  saves,
}: ImageContents): Region[] {
  const { chip } = moduleOf(board)
  const layout = CHIPS[chip]
  const room = imageRoom(board)
  if (program.length > room.bytes) {
    throw new UserError(
      `the program is ${(program.length - room.bytes).toLocaleString("en")} bytes too large for ${room.holder}. ` +
        `In ${MANIFEST}, leave out a story or a game.`,
    )
  }
  const settings = encodeConfig(stampedConfig(board, link, firmware.code.bytes))
  const config = padded({ address: layout.configAt, bytes: settings }, layout.configSize)
  const stored = programRegion(program, layout)
  const index = update ? [] : [indexRegion(stored, layout, saves)]
  const parts = [...around(firmware.code, config), config, ...index, stored]

  let files: Region[]
  if (chip === "rp2040") files = [{ address: layout.firmwareAt, bytes: writeUf2(parts) }]
  else if (update)
    files = [merge(parts.slice(0, -1)), stored].map((file) => padded(file, PAGE_SIZE))
  else files = [padded(merge(parts), PAGE_SIZE)]
  verifyImage(files, chip, parts)
  return files
}

/** The parts of a region that lie before and after a hole. */
function around({ address, bytes }: Region, hole: Region): Region[] {
  const after = hole.address + hole.bytes.length
  return [
    { address, bytes: bytes.subarray(0, hole.address - address) },
    { address: after, bytes: bytes.subarray(after - address) },
  ].filter((part) => part.bytes.length)
}

/** Reads the files as the chip's loader will, and throws unless every part arrives whole. */
export function verifyImage(files: Region[], chip: Chip, parts: Region[]): void {
  const blocks = chip === "rp2040" ? (readUf2(files[0].bytes) ?? []) : undefined
  const written =
    blocks?.map(({ flashAddress, payload }) => ({ address: flashAddress, bytes: payload })) ?? files
  if (!written.length) throw new Error("the joined image cannot be read back")
  const flash = merge(written)
  for (const { address, bytes } of parts) {
    const wrong = bytes.findIndex((byte, at) => flash.bytes[address - flash.address + at] !== byte)
    if (wrong >= 0)
      throw new Error(`the joined image is wrong at 0x${(address + wrong).toString(16)}`)
  }
}
