import { blockSize, decodeBlock, encodeBlock, type UF2BlockData, UF2Flags } from "uf2"
import { concatBytes } from "../../lib/bytes"
import { PAGE_SIZE } from "../../lib/saves/flash-store"
import { padded, type Region } from "./chips"

export const RP2040_FAMILY = 0xe48bff56
const PAYLOAD_SIZE = 256

export function looksLikeUf2(file: Uint8Array): boolean {
  return Buffer.from(file.subarray(0, 4)).toString("latin1") === "UF2\n"
}

/** A UF2 file's blocks, or undefined if any is damaged or missing. */
export function readUf2(file: Uint8Array): UF2BlockData[] | undefined {
  const blocks: UF2BlockData[] = []
  try {
    for (let at = 0; at < file.length; at += blockSize) {
      blocks.push(decodeBlock(file.subarray(at, at + blockSize)))
    }
  } catch {
    return undefined
  }
  return blocks.length && blocks[0].totalBlocks <= blocks.length ? blocks : undefined
}

/** It fills whole sectors, because the RP2040's boot ROM may not write a part of one correctly. */
export function writeUf2(regions: Region[]): Uint8Array {
  const pieces = regions.flatMap((region) => {
    const { address, bytes } = padded(region, PAGE_SIZE)
    return Array.from({ length: bytes.length / PAYLOAD_SIZE }, (_, index) => ({
      flashAddress: address + index * PAYLOAD_SIZE,
      payload: bytes.subarray(index * PAYLOAD_SIZE, (index + 1) * PAYLOAD_SIZE),
    }))
  })
  const shared = {
    flags: UF2Flags.familyIDPresent,
    boardFamily: RP2040_FAMILY,
    totalBlocks: pieces.length,
  }
  return concatBytes(
    ...pieces.map((piece, blockNumber) => encodeBlock({ ...shared, ...piece, blockNumber })),
  )
}
