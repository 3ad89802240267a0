import { Store } from "../../core/machine"
import { showText } from "../../ui/pager"
import { digest } from "./digest"

// A record is a checksum (4 bytes), the format's version (1 byte) and the payload. The checksum
// covers the key too. Whatever must change together is kept in one record.

const FORMAT_VERSION = 1
const CHECKSUM_BYTES = 4
const HEADER_BYTES = 5
/** With a 13-character key, a longer record would hang the firmware when it is read back. */
const MAX_PAYLOAD = 212

let store: Store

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

/** Returns whether the record was written, having told the player why if it was not. */
export async function writeRecord(key: string, payload: Buffer): Promise<boolean> {
  const problem = await tryToWrite(key, payload)
  if (problem) await showText("Not saved", problem)
  return !problem
}

/** Returns why the record could not be written, or "" if it was. */
export async function tryToWrite(key: string, payload: Buffer): Promise<string> {
  if (payload.length > MAX_PAYLOAD) return "There is too much to save."
  if ((await readRecord(key)) === null) return "A newer version has a save here. It is kept."
  const record = Buffer.alloc(HEADER_BYTES + payload.length)
  record[CHECKSUM_BYTES] = FORMAT_VERSION
  record.blitAt(HEADER_BYTES, payload, 0, payload.length)
  record.setAt(0, "i32", digest(key, record.slice(CHECKSUM_BYTES)))
  await store.write(key, record)
  // A full store drops a write without a word, so the record is read back.
  const kept = (await store.read(key)).toString("hex") === record.toString("hex")
  return kept ? "" : "The memory is full."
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

export async function writeJson(key: string, value: unknown): Promise<boolean> {
  return await writeRecord(key, Buffer.from(JSON.stringify(value)))
}
