import { TEXT_BYTES, TUNE_STEPS } from "../../core/notes"
import { compose } from "../../ui/composer"
import { pickLetters } from "../../ui/letter-picker"
import { BACK, choose } from "../../ui/menu"
import { chooseYes, showText } from "../../ui/pager"
import { notePreviews } from "../storage/note-list"
import { withPlayerName } from "./connection"
import { saveNote } from "./notes"

const TITLE = "New note"
/** The space comes last, so that it is two presses of Up from A. */
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,!?' "

enum Row {
  Save,
  Tune,
  Text,
}

/** Returns what to tell the writer, or "". */
export async function writeNote(): Promise<string> {
  const place = notePreviews.indexOf(undefined)
  if (place < 0) return "Memories is full. Delete a note first."
  let text = await spellText("")
  let tune = hex``
  while (text) {
    const rows = ["Save", tune.length ? "Edit the tune" : "Add a tune", "Edit the text"]
    const row = await choose(TITLE, rows, Row.Save, "DISCARD")
    if (row === BACK) {
      if (await chooseYes("Discard note?", "Yes, discard it")) break
    } else if (row === Row.Tune) tune = await compose(tune, TUNE_STEPS)
    else if (row === Row.Text) text = await spellText(text)
    else {
      const note = Buffer.alloc(TEXT_BYTES + tune.length)
      note.blitAt(0, Buffer.from(text), 0, TEXT_BYTES)
      note.blitAt(TEXT_BYTES, tune, 0, TUNE_STEPS)
      if (await saveNote(place, withPlayerName(note))) break
    }
  }
  return ""
}

/** Returns `before` if the writer leaves no letter. */
async function spellText(before: string): Promise<string> {
  const text = await pickLetters(TITLE, LETTERS, TEXT_BYTES, before)
  if (text === undefined) return before
  // `trim` would bring 300 bytes of library.
  for (let at = 0; at < text.length; at += 1) if (text[at] !== " ") return text
  await showText("Memories", "A note needs at least one letter.")
  return before
}
