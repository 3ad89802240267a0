import { openRecord } from "../../lib/saves/records"
import type { Saves } from "../../lib/saves/flash-store"
import { NAME_BYTES, NOTE_COUNT, noteKey, TEXT_BYTES } from "../../src/core/notes"

// The desktop's side of src/core/notes.ts.

/** The notes that a handheld keeps. */
export function notesIn(saves: Saves): Uint8Array[] {
  return Array.from({ length: NOTE_COUNT }, (_, place) => noteKey(place)).flatMap((key) => {
    const record = saves.get(key)
    const note = record?.length ? openRecord(key, record) : undefined
    return note?.length ? [note] : []
  })
}

/** The name with which a note or a message's body starts. */
export function nameIn(bytes: Uint8Array): string {
  return asShown(bytes.subarray(0, NAME_BYTES))
}

export function textIn(note: Uint8Array): string {
  return asShown(note.subarray(NAME_BYTES, NAME_BYTES + TEXT_BYTES))
}

/** As the handheld shows it: as far as a zero, and with "?" for all but printable ASCII. */
function asShown(bytes: Uint8Array): string {
  const [text] = String.fromCharCode(...bytes).split("\0")
  return text.replace(/[^ -~]/g, "?").trim()
}
