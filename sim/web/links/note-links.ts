import { create, find } from "../../../lib/browser/dom"
import { inform } from "../../../lib/browser/notices"
import { TUNE_AT } from "../../../src/core/notes"
import type { LinkPort } from "../../friend/link-port"
import type { Link } from "../../friend/links"
import { nameIn, notesIn, textIn } from "../../friend/notes"
import type { NoteAnswer } from "../../friend/stand-in"
import { showDialog } from "../dialogs"
import type { Menu } from "../menu"
import type { Simulator } from "../simulator"
import { showLink } from "./link-dialog"
import { StatusBar } from "./status-bar"

const NO_NOTES = "There is no note to send yet. Write one in Memories, on the handheld."
const ADVICE = "The note and its tune are in the link itself. Whoever has the link can read them."

const ANSWERS: Record<NoteAnswer, [string, string]> = {
  kept: ["The note is kept.", "It is in Memories."],
  keptBefore: ["You have this note already.", "It is in Memories."],
  declined: ["The note was not kept.", ""],
  noRoom: ["There is no room for the note.", "Delete one in Memories, then try again."],
}

/** The button that makes a link of one of the first handheld's notes. */
export function setUpNoteSending(simulator: Simulator, menu: Menu): void {
  const dialog = find<HTMLDialogElement>("#notes-dialog")
  find("#send-note").onclick = async () => {
    const notes = notesIn(simulator.handhelds[0].live.saves)
    menu.show(false)
    if (!notes.length) return inform("action", NO_NOTES)
    find("#notes").replaceChildren(...notes.map(buttonFor))
    const chosen = await showDialog(simulator, dialog)
    if (chosen) showLink(simulator, { kind: "note", bytes: notes[+chosen] }, "Send a note", ADVICE)
  }
}

function buttonFor(note: Uint8Array, index: number): HTMLButtonElement {
  const button = create("button", textIn(note) || "(empty)")
  button.value = String(index)
  button.append(create("small", nameIn(note) + (note.length > TUNE_AT ? ", with a tune" : "")))
  return button
}

/** Offers the handheld a note from a link, and says what has become of it. */
export class NoteBar {
  /** The link, until the handheld has answered. */
  link?: Link
  private readonly bar = new StatusBar("#note-bar")

  constructor(
    private readonly port: LinkPort,
    private readonly onLinkChanged: () => void,
  ) {
    this.bar.button("close").onclick = () => {
      this.port.withdrawNote()
      this.bar.hide()
      this.setLink(undefined)
    }
  }

  open(link: Link): void {
    const headline = `${nameIn(link.bytes) || "Someone"} has sent you a note.`
    this.bar.show("waiting", [headline, "Once you are logged in, the handheld asks."], ["close"])
    this.bar.button("again").onclick = () => this.open(link)
    this.setLink(link)
    this.port.offerNote(link.bytes, (answer) => {
      const isKept = answer === "kept" || answer === "keptBefore"
      this.bar.show(isKept ? "joined" : answer, ANSWERS[answer], [isKept ? "" : "again", "close"])
      this.setLink(undefined)
    })
  }

  private setLink(link: Link | undefined): void {
    this.link = link
    this.onLinkChanged()
  }
}
