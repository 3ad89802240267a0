import { fromHex, toHex, viewOf } from "./bytes"

/** One Jacdac packet. Several for the same device may travel in one frame. */
export interface Packet {
  /** The device that a command is for, or that a report is from: 16 hex digits. */
  device: string
  isCommand: boolean
  serviceIndex: number
  command: number
  payload: Uint8Array
}

export const FRAME_HEADER = 12
const PACKET_HEADER = 4
const COMMAND_FLAG = 1

/** The device is to answer with the frame's checksum. */
export const ACKNOWLEDGE_FLAG = 2
/** The frame is for every service of a class, which stands in the device's place. */
export const BROADCAST_FLAG = 4

const padded = (length: number): number => (length + 3) & ~3

export function frameLength(frame: Uint8Array): number {
  return FRAME_HEADER + frame[2]
}

export function toFrame(
  { device, isCommand, serviceIndex, command, payload }: Packet,
  flags = 0,
): Uint8Array {
  const size = padded(PACKET_HEADER + payload.length)
  const frame = new Uint8Array(FRAME_HEADER + size)
  frame.set([size, flags | (isCommand ? COMMAND_FLAG : 0), ...fromHex(device)], 2)
  frame.set([payload.length, serviceIndex, command, command >> 8, ...payload], FRAME_HEADER)
  viewOf(frame).setUint16(0, crc16(frame.subarray(2)), true)
  return frame
}

export function checksumOf(frame: Uint8Array): number {
  return frame[0] | (frame[1] << 8)
}

export function isWholeFrame(frame: Uint8Array): boolean {
  const length = frameLength(frame)
  return frame.length >= length && checksumOf(frame) === crc16(frame.subarray(2, length))
}

export function packetsOf(frame: Uint8Array): Packet[] {
  const packets: Packet[] = []
  for (let at = FRAME_HEADER; at < frameLength(frame); at += padded(PACKET_HEADER + frame[at])) {
    packets.push({
      device: toHex(frame.subarray(4, FRAME_HEADER)),
      isCommand: (frame[3] & COMMAND_FLAG) !== 0,
      serviceIndex: frame[at + 1],
      command: viewOf(frame).getUint16(at + 2, true),
      payload: frame.slice(at + PACKET_HEADER, at + PACKET_HEADER + frame[at]),
    })
  }
  return packets
}

/** CRC-16/CCITT-FALSE. */
function crc16(bytes: Uint8Array): number {
  let crc = 0xffff
  for (const byte of bytes) {
    crc ^= byte << 8
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff
  }
  return crc
}
