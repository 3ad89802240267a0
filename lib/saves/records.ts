import { sha256 } from "@noble/hashes/sha2"
import { concatBytes, fromText } from "../bytes"

// The desktop's side of the record format of src/shell/storage/records.ts.

const CHECKSUM_BYTES = 4

export function sealRecord(key: string, payload: Uint8Array, version = 1): Uint8Array {
  const body = concatBytes(Uint8Array.of(version), payload)
  return concatBytes(sha256(concatBytes(fromText(key), body)).subarray(0, CHECKSUM_BYTES), body)
}

export function jsonRecord(key: string, value: unknown): Uint8Array {
  return sealRecord(key, fromText(JSON.stringify(value)))
}

/** A record's payload, or undefined if it is damaged. */
export function openRecord(key: string, record: Uint8Array): Uint8Array | undefined {
  const payload = record.subarray(CHECKSUM_BYTES + 1)
  const sealed = sealRecord(key, payload, record[CHECKSUM_BYTES])
  return sealed.every((byte, at) => byte === record[at]) ? payload : undefined
}
