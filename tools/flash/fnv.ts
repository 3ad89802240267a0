/** The 32-bit FNV-1a hash, which the firmware keeps of programs and of configuration keys. */
export function fnv1a(bytes: Uint8Array): number {
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5)
}
