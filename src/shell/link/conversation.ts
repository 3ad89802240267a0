import { millis } from "@devicescript/core"
import { Kind, Phase, Presence } from "../../core/link-protocol"
import { Key, SCREEN_WIDTH } from "../../core/machine"
import { RING_TUNE } from "../../generated/tunes"
import { BODY_TOP, CENTRE, drawFrame } from "../../ui/frame"
import {
  ignorePresses,
  Input,
  interruption,
  interruptMenus,
  nextInput,
  Signal,
} from "../../ui/input"
import { drawParagraph, showText } from "../../ui/pager"
import { breathe } from "../../ui/screen"
import { playTune } from "../../ui/sound"
import { drawSprite } from "../../ui/sprite"
import { textBytes } from "../../ui/text"
import { link, partnerName, presence, speak } from "./line"

/** No call rings this soon after a conversation, so that a pest cannot take the menus away. */
const QUIET_MS = 3000
/** Presses that were meant for the menu are dropped for this long. */
const RING_MS = 600

/** The ticket of the conversation on the screen, if there is one. */
let ticket: number
let quietUntil = 0

export function isRinging(): boolean {
  return link.phase === Phase.Ringing && presence() === Presence.Present && millis() >= quietUntil
}

/** Whether the conversation on the screen has ended, or its call has fallen silent. */
export function isOver(): boolean {
  if (ticket === undefined) return false
  if (link.phase === Phase.Ringing && presence() !== Presence.Present) return true
  return ticket !== link.ticket
}

/**
 * Runs `action` with no call to disturb it, then shows the text that it returns, if any. Its menus
 * go back by themselves when a conversation that it holds is over.
 */
export async function undisturbed(title: string, action: () => Promise<string>): Promise<void> {
  const before = interruption
  try {
    interruptMenus({ isDue: isOver, run: goBack })
    const closing = await action()
    hangUp(Kind.Left)
    interruptMenus({ isDue: isRinging, run: goBack })
    if (closing) await showText(title, closing)
  } finally {
    hangUp(Kind.Left)
    interruptMenus(before)
  }
}

async function goBack(): Promise<Input> {
  return Key.Left
}

/** Makes the call that is ringing the conversation on the screen. */
export function pickUp(): void {
  ticket = link.ticket
}

/** Calls the other handheld, and waits for its answer. Returns false if the player gives up. */
export async function call(title: string, kind: Kind, parcel: Buffer): Promise<boolean> {
  link.call(kind)
  pickUp()
  speak(parcel)
  const isAnswered = await waitFor(title, (): boolean => link.phase !== Phase.Calling)
  // A call that gave way to theirs leaves that one ringing.
  if (link.phase === Phase.Ringing) ticket = undefined
  speak()
  return isAnswered
}

export async function ring(icon: Buffer): Promise<void> {
  drawFrame("Invitation", "", "")
  drawSprite(icon, CENTRE - (icon[0] >> 1), BODY_TOP + 6)
  playTune(RING_TUNE)
  await ignorePresses(RING_MS)
}

/** Rings, and asks. Returns whether the player accepts a call that is still there. */
export async function askToAccept(icon: Buffer, question: string): Promise<boolean> {
  await ring(icon)
  const accepts = await showText("Invitation", question, "ACCEPT", "DECLINE")
  if (isOver()) return false
  if (!accepts) hangUp(Kind.Declined)
  return accepts
}

export function hangUp(how: Kind): void {
  if (ticket === undefined) return
  if (ticket === link.ticket) link.hangUp(how)
  ticket = undefined
  quietUntil = millis() + QUIET_MS
  speak()
}

/** Says what the wait is for until `isDone` holds. Returns false if the player leaves first. */
export async function waitFor(title: string, isDone: () => boolean): Promise<boolean> {
  let shown: Presence
  const hasNews = (): boolean => isDone() || presence() !== shown
  while (!isDone()) {
    shown = presence()
    drawFrame(title, "LEAVE", "")
    await breathe()
    drawParagraph(textBytes(describeWait(shown)), 0, SCREEN_WIDTH - 2)
    const input = await nextInput(Infinity, false, hasNews)
    if (input === Key.Left || input === Signal.Pause) return isDone()
  }
  return true
}

function describeWait(found: Presence): string {
  if (found === Presence.Present) return `Waiting for\n${partnerName()}...`
  return found === Presence.Absent
    ? "No cable.\nPlug it in at both ends to go on."
    : "The other Brick has another version. Update both."
}
