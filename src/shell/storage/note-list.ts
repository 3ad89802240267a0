import { NOTE_COUNT, noteKey } from "../../core/keys"
import { NAME_BYTES, plainText } from "../../core/notes"
import { readRecord } from "./records"

/** As many of the widest letters as a row of a menu can hold. */
const PREVIEW_LETTERS = 13

/**
 * How each note starts, by place: undefined for a free one, null for one that a newer version holds.
 * It is kept because the firmware allows a read only every 20 ms.
 */
export const notePreviews: string[] = []

export async function loadNotePreviews(): Promise<void> {
  for (let place = 0; place < NOTE_COUNT; place += 1) {
    previewNote(place, await readRecord(noteKey(place)))
  }
}

/** Call it with what has been written to a note's place. */
export function previewNote(place: number, note: Buffer): void {
  if (note?.length) notePreviews[place] = plainText(note, NAME_BYTES, PREVIEW_LETTERS)
  else notePreviews[place] = note === null ? null : undefined
}
