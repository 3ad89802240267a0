import { Kind, Phase } from "../../core/link-protocol"
import { Key } from "../../core/machine"
import { NAME_BYTES, NOTE_COUNT, noteKey, plainText, TUNE_AT } from "../../core/notes"
import { MEMORIES_ICON } from "../../generated/sprites"
import { afterShowing } from "../../ui/chores"
import { playSteps } from "../../ui/composer"
import { Input, interruption, withInterruption } from "../../ui/input"
import { BACK, choose } from "../../ui/menu"
import { chooseYes, showText } from "../../ui/pager"
import { breathe } from "../../ui/screen"
import { Preference, preferences } from "../preferences"
import { Extras } from "../shell"
import { notePreviews } from "../storage/note-list"
import { readRecord } from "../storage/records"
import { tryToSave } from "../storage/saving"
import { askToAccept, call, hangUp, pickUp, ring, takeNotes, withoutCalls } from "./conversation"
import { link, partnerName } from "./connection"
import { refusalText } from "./match"
import { isKept, previewNote, previewNotes, saveNote, textOf } from "./notes"
import { writeNote } from "./write-note"

const TITLE = "Memories"

enum Option {
  Send,
  Delete,
  Play,
}

export function startMemories(): Extras {
  takeNotes({ receive: receiveNote, answerRepeat: answerRepeatedNote })
  return {
    places: [{ title: TITLE, icon: MEMORIES_ICON, visit: visitMemories }],
    load: previewNotes,
  }
}

async function visitMemories(): Promise<void> {
  const calls = interruption
  let wasCalled: boolean
  let rows: string[]
  let row = 0

  // A call may bring a note, so the list is then left and made again.
  async function answerAndLeave(): Promise<Input> {
    wasCalled = true
    await calls.run()
    return Key.Left
  }
  const chooseRow = async (): Promise<number> =>
    await choose(TITLE, rows, Math.max(0, Math.min(row, rows.length - 1)))

  while (true) {
    rows = ["Write a note"]
    const places = [BACK]
    for (let place = 0, count = 1; place < NOTE_COUNT; place += 1) {
      if (!notePreviews[place]) continue
      places[count] = place
      rows[count] = notePreviews[place]
      count += 1
    }

    wasCalled = false
    row = await withInterruption({ isDue: calls.isDue, run: answerAndLeave }, chooseRow)

    if (row > 0) await visitNote(places[row])
    else if (row !== BACK) await withoutCalls(TITLE, writeNote)
    else if (!wasCalled) return
  }
}

async function visitNote(place: number): Promise<void> {
  const note = await readRecord(noteKey(place))
  const author = plainText(note, 0, NAME_BYTES)
  const rows = ["Send", "Delete"]
  if (note.length > TUNE_AT) rows.push("Play the tune")
  const send = async (): Promise<string> => await sendNote(note)
  let row = BACK
  while (true) {
    if (row === BACK) {
      if (!(await showText(author, await openNote(note), "OPTIONS"))) return
      row = Option.Send
    }
    row = await choose(author, rows, row)
    if (row === Option.Send) await withoutCalls(TITLE, send)
    else if (row === Option.Play) {
      if (preferences[Preference.Sound]) playSteps(note.slice(TUNE_AT))
      else await showText("Sound is off", "Turn it on in Settings.")
    } else if (row === Option.Delete && (await chooseYes("Delete note?"))) {
      if (await saveNote(place, hex``)) return
    }
  }
}

/** Plays a note's tune, and returns its text. */
async function openNote(note: Buffer): Promise<string> {
  afterShowing(async (): Promise<void> => playSteps(note.slice(TUNE_AT)))
  const text = textOf(note)
  await breathe()
  return text
}

/** Returns what to tell the sender. */
async function sendNote(note: Buffer): Promise<string> {
  const isAnswered = await call("Sending", Kind.Note, note.slice(NAME_BYTES))
  if (link.phase === Phase.Ringing) return await giveWay(note)
  const answer = isAnswered && link.phase === Phase.Free ? link.heardKind : Kind.Left
  if (answer === Kind.Left) return "No answer came. It is safe to send it again."
  const name = partnerName()
  if (answer === Kind.Kept) return `It arrived. ${name} has it now.`
  if (answer === Kind.KeptBefore) return `${name} has it already.`
  const reason = answer === Kind.NoRoom ? `${name} has no room for it.` : refusalText(answer, TITLE)
  return "Not sent. " + reason
}

/** Our call has crossed theirs. A note of theirs is taken first, and then ours goes again. */
async function giveWay(note: Buffer): Promise<string> {
  if (link.heardKind !== Kind.Note) {
    await showText("Not sent", partnerName() + " is calling. Send your note again later.")
    return ""
  }
  pickUp()
  const theirs = await receiveNote(partnerName(), link.heardBody)
  hangUp(Kind.Left)
  if (theirs) await showText(TITLE, theirs)
  return await sendNote(note)
}

/**
 * A sender who missed the answer sends again, and that must neither disturb the player nor make a
 * second copy. Returns whether the call that was ringing is over.
 */
async function answerRepeatedNote(): Promise<boolean> {
  const ringing = link.ticket
  if (link.heardKind !== Kind.Note || !(await isKept(link.heardBody))) return false
  pickUp(ringing)
  hangUp(Kind.KeptBefore)
  return true
}

/** Offers the player a note that is ringing. Returns what to show them. */
async function receiveNote(sender: string, note: Buffer): Promise<string> {
  if (await answerRepeatedNote()) return ""
  const place = notePreviews.indexOf(undefined)
  let problem = "Memories is full."
  if (place >= 0) {
    if (!(await askToAccept(MEMORIES_ICON, sender + " has a note for you."))) return ""
    problem = await tryToSave(noteKey(place), note)
    if (!problem) previewNote(place, note)
  } else await ring(MEMORIES_ICON)
  hangUp(problem ? Kind.NoRoom : Kind.Kept)
  return problem ? `${problem} A note from ${sender} could not be kept.` : await openNote(note)
}
