/** Helpers for bytes that work in Node and in a browser alike. */

import { bytesToHex } from "@noble/hashes/utils"

export { bytesToHex as toHex, hexToBytes as fromHex, concatBytes } from "@noble/hashes/utils"

export function randomHex(bytes: number): string {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(bytes)))
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}

export function fromText(text: string): Uint8Array {
  return new TextEncoder().encode(text)
}

export function toText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes)
}

/** The text from `at` to the next zero byte. */
export function cString(bytes: Uint8Array, at: number): string {
  return toText(bytes.subarray(at, bytes.indexOf(0, at)))
}

/** Little-endian 32-bit words. */
export function words(...values: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer)
}
