import { Store } from "../../core/machine"
import { digest } from "./digest"

// A record is a checksum (4 bytes), the format's version (1 byte) and the payload. The checksum
// covers the key too. Whatever must change together is kept in one record.

const FORMAT_VERSION = 1
const CHECKSUM_BYTES = 4
const HEADER_BYTES = 5
/** With a 13-character key, a longer record would hang the firmware when it is read back. */
const MAX_PAYLOAD = 212
/** What the firmware adds to each record. */
const INDEX_ENTRY_BYTES = 24
/**
 * The firmware cannot remove a key, and an empty value aborts an ESP32. So a deleted record is one
 * byte: too short for a header, which every release reads as missing.
 */
const DELETED = hex`00`
/** The room that a deleted record goes on taking. */
export const DELETED_ROOM = 32

export const FULL = "The memory is full. Free some in Settings."

export let store: Store

export function useStore(found: Store): void {
  store = found
}

/** The payload; undefined if the record is missing or damaged; null if a newer version wrote it. */
export async function readRecord(key: string): Promise<Buffer> {
  const record = await store.read(key)
  if (record.length < HEADER_BYTES) return undefined
  if (record.getAt(0, "i32") !== digest(key, record.slice(CHECKSUM_BYTES))) return undefined
  return record[CHECKSUM_BYTES] > FORMAT_VERSION ? null : record.slice(HEADER_BYTES)
}

/** Like `readRecord`, for a record that holds JSON. */
export async function readJson<T>(key: string): Promise<T> {
  const payload = await readRecord(key)
  if (!payload) return payload as undefined
  try {
    return JSON.parse(payload.toString())
  } catch {
    return undefined
  }
}

export function jsonBytes(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value))
}

/**
 * Returns why the record could not be written, or "" if it was. `admitsKey` is asked first if the
 * store may not have this key yet.
 */
export async function writeRecord(
  key: string,
  payload: Buffer,
  admitsKey?: (key: string) => Promise<boolean>,
): Promise<string> {
  if (payload.length > MAX_PAYLOAD) {
    const problem = `This save takes ${payload.length} bytes. The limit is ${MAX_PAYLOAD}.`
    console.log(problem)
    return problem
  }
  const old = await readRecord(key)
  if (old === null) return "A newer version has a save here. It is kept."
  if (!old && admitsKey && !(await admitsKey(key))) return FULL
  const record = Buffer.alloc(HEADER_BYTES + payload.length)
  record[CHECKSUM_BYTES] = FORMAT_VERSION
  record.blitAt(HEADER_BYTES, payload, 0, payload.length)
  record.setAt(0, "i32", digest(key, record.slice(CHECKSUM_BYTES)))
  return await put(key, record)
}

/** Returns why the record is still there, or "". */
export async function eraseRecord(key: string): Promise<string> {
  return await put(key, DELETED)
}

/** The room that a key takes in the store, and whether it has a payload that could be deleted. */
export async function measureRecord(key: string): Promise<{ bytes: number; hasPayload: boolean }> {
  const length = (await store.read(key)).length
  const bytes = length && INDEX_ENTRY_BYTES + ((length + 7) & ~7)
  return { bytes, hasPayload: length > HEADER_BYTES }
}

async function put(key: string, record: Buffer): Promise<string> {
  await store.write(key, record)
  // A full store drops a write without a word, so the record is read back.
  return (await store.read(key)).toString("hex") === record.toString("hex") ? "" : FULL
}
