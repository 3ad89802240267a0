import { concatBytes } from "./bytes"

const MORE_DIGITS = 0x80
const MAX_LENGTH_DIGITS = 4

/** Cuts a WebSocket's messages into MQTT packets, which may start and end anywhere among them. */
export class PacketSplitter {
  private rest: Uint8Array = new Uint8Array()

  constructor(private readonly maxBytes: number) {}

  /** The packets that are now whole, or undefined as soon as a header announces one too large. */
  take(message: Uint8Array): Uint8Array[] | undefined {
    const bytes = this.rest.length ? concatBytes(this.rest, message) : message
    const packets: Uint8Array[] = []
    for (let at = 0; ;) {
      const size = sizeOfPacket(bytes, at)
      if (size !== undefined && size > this.maxBytes) return undefined
      if (size === undefined || at + size > bytes.length) {
        this.rest = bytes.subarray(at)
        return packets
      }
      packets.push(bytes.subarray(at, (at += size)))
    }
  }
}

/** A header is a byte for the type, then the length of the rest in digits of seven bits. */
function sizeOfPacket(bytes: Uint8Array, start: number): number | undefined {
  let length = 0
  for (let digits = 1; digits <= MAX_LENGTH_DIGITS; digits++) {
    if (start + digits >= bytes.length) return undefined
    const digit = bytes[start + digits]
    length |= (digit & ~MORE_DIGITS) << (7 * (digits - 1))
    if (digit < MORE_DIGITS) return 1 + digits + length
  }
  return Infinity
}
