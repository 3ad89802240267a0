import { NAME_BYTES, NOTE_COUNT, noteKey, plainText, TEXT_BYTES } from "../../core/notes"
import { showBusy } from "../../ui/frame"
import { notePreviews } from "../storage/note-list"
import { readRecord } from "../storage/records"
import { save } from "../storage/saving"

// The notes in the store.

/** As many of the widest letters as a row of the list can hold. */
const PREVIEW_LETTERS = 13
const SPACE = 32

export async function previewNotes(): Promise<void> {
  for (let place = 0; place < NOTE_COUNT; place += 1) {
    previewNote(place, await readRecord(noteKey(place)))
  }
}

export function previewNote(place: number, note: Buffer): void {
  if (note?.length) notePreviews[place] = previewOf(note)
  else notePreviews[place] = note === null ? null : undefined
}

function previewOf(note: Buffer): string {
  return textOf(note, PREVIEW_LETTERS) || "(empty)"
}

/** Up to `limit` letters of a note's text, from the first that is no space. */
export function textOf(note: Buffer, limit = TEXT_BYTES): string {
  let spaces = 0
  while (spaces < TEXT_BYTES && note[NAME_BYTES + spaces] === SPACE) spaces += 1
  return plainText(note, NAME_BYTES + spaces, Math.min(limit, TEXT_BYTES - spaces))
}

export async function saveNote(place: number, note: Buffer): Promise<boolean> {
  await showBusy(note.length ? "Saving..." : "Deleting...")
  const isSaved = await save(noteKey(place), note)
  if (isSaved) previewNote(place, note)
  return isSaved
}

export async function isKept(note: Buffer): Promise<boolean> {
  const preview = previewOf(note)
  for (let place = 0; place < NOTE_COUNT; place += 1) {
    if (notePreviews[place] !== preview) continue
    if ((await readRecord(noteKey(place)))?.toString("hex") === note.toString("hex")) return true
  }
  return false
}
