import { millis } from "@devicescript/core"
import { Kind, Phase, Presence } from "../../core/link-protocol"
import { differs } from "../../core/lockstep"
import { Key, SCREEN_WIDTH } from "../../core/machine"
import { RING_TUNE } from "../../generated/tunes"
import { BODY_TOP, CENTRE, drawFrame } from "../../ui/frame"
import {
  ignorePresses,
  ignoreUntil,
  Input,
  isIgnoringPresses,
  ignoreStrayPresses,
  listenAgain,
  nextInput,
  Signal,
  withInterruption,
} from "../../ui/input"
import { confirm, drawParagraph, showText } from "../../ui/pager"
import { breathe } from "../../ui/screen"
import { playTune } from "../../ui/sound"
import { drawSprite } from "../../ui/sprite"
import { textBytes } from "../../ui/text"
import { link, partnerIsIn, partnerName, presence, sendNow } from "./connection"

/** No call rings this soon after a conversation, so that a pest cannot take the menus away. */
const QUIET_MS = 3000
/** Presses that were meant for the menu are dropped for this long. */
const RING_MS = 600

/** The ticket of the conversation on the screen, if there is one. */
let ticket: number
let quietUntil = 0
let hasLookedAway: boolean

/** What Memories does with a call, where it is built in. */
export interface NoteTaker {
  /** Returns what to show the player. */
  receive: (sender: string, note: Buffer) => Promise<string>
  /** Answers a note that is kept already. Returns whether the call that was ringing is over. */
  answerRepeat: () => Promise<boolean>
}

export let noteTaker: NoteTaker

export function takeNotes(taker: NoteTaker): void {
  noteTaker = taker
}

export function isRinging(): boolean {
  return link.phase === Phase.Ringing && presence() === Presence.Present && millis() >= quietUntil
}

/** Whether the conversation on the screen has ended, its call has fallen silent, or its games differ. */
export function isOver(): boolean {
  return ticket !== undefined && (ticket !== link.ticket || differs || hasFallenSilent())
}

function hasFallenSilent(): boolean {
  return link.phase === Phase.Ringing && presence() !== Presence.Present
}

/**
 * Runs `action` with no call to disturb it, then shows the text that it returns, if any. Its menus
 * go back by themselves when a conversation that it holds is over.
 */
export async function withoutCalls(title: string, action: () => Promise<string>): Promise<void> {
  let closing: string
  try {
    closing = await withInterruption({ isDue: isOver, run: goBack }, action)
  } finally {
    hangUp(Kind.Left)
  }
  if (!closing) return
  await withInterruption({ isDue: isRinging, run: makeWayForCall }, async (): Promise<boolean> => {
    return await showText(title, closing)
  })
  if (!isRinging()) quietUntil = millis() + QUIET_MS
}

/** Closes a screen unasked. A press that was on its way to it must not reach the screen beneath. */
async function goBack(): Promise<Input> {
  ignoreStrayPresses()
  return Key.Left
}

async function makeWayForCall(): Promise<Input> {
  return (await noteTaker?.answerRepeat()) ? Signal.News : await goBack()
}

/** Makes the call that is ringing the conversation on the screen. */
export function pickUp(ringing = link.ticket): void {
  ticket = ringing
  hasLookedAway = false
}

/** Whether the player has looked away while they waited, so that a game must not start. It is true once. */
export function takeAway(): boolean {
  const answer = hasLookedAway
  hasLookedAway = false
  return answer
}

/** Calls the other handheld, and waits for its answer. Returns false if the player gives up. */
export async function call(title: string, kind: Kind, payload: Buffer): Promise<boolean> {
  link.call(kind)
  pickUp()
  sendNow(payload)
  const isAnswered = await waitFor(title, (): boolean => link.phase !== Phase.Calling)
  // A call that gave way to theirs leaves that one ringing.
  if (link.phase === Phase.Ringing) ticket = undefined
  sendNow()
  return isAnswered
}

export async function ring(icon?: Buffer): Promise<void> {
  drawFrame("Invitation", "", "")
  if (icon) drawSprite(icon, CENTRE - (icon[0] >> 1), BODY_TOP + 6)
  playTune(RING_TUNE)
  ignoreStrayPresses(RING_MS)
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
  if (ticket === link.ticket) {
    if (hasFallenSilent()) link.forgetCall()
    else link.hangUp(how)
  }
  ticket = undefined
  quietUntil = millis() + QUIET_MS
  sendNow()
}

/** Says what the wait is for until `isDone` holds. Returns false if the player leaves first. */
export async function waitFor(title: string, isDone: () => boolean): Promise<boolean> {
  let shown: string
  const hasNews = (): boolean => isDone() || reasonToWait() !== shown
  while (!isDone()) {
    shown = reasonToWait()
    const labelAt = isIgnoringPresses() ? ignoreUntil : Infinity
    drawFrame(title, labelAt < Infinity ? "" : "LEAVE", "")
    await breathe()
    drawParagraph(textBytes(shown || `Waiting for\n${partnerName()}...`), 0, SCREEN_WIDTH - 2)
    const input = await nextInput(labelAt, false, hasNews)
    if (input === Signal.Away) hasLookedAway = true
    if (input !== Key.Left && input !== Signal.Pause) continue
    if (link.phase !== Phase.Playing) return isDone()
    // The other handheld goes on as soon as it can, so the question must not keep this one back.
    if (await withInterruption({ isDue: isDone, run: goBack }, confirmLeaving)) return false
  }
  // A match goes on, and its steering counts. If it is over, a press was meant for this screen.
  if (isOver()) ignoreStrayPresses()
  else listenAgain()
  return true
}

/** Leaving ends the match for both players, so no single press does it. */
export async function confirmLeaving(): Promise<boolean> {
  return isOver() || (await confirm("Leave", "End the match?")) || isOver()
}

/** What stands in the way, or "" if only the other player's answer does. */
function reasonToWait(): string {
  const found = presence()
  if (found === Presence.Absent) return "No link.\nCheck the cable or the connection."
  if (found !== Presence.Present) {
    return (found === Presence.Older ? "The other" : "This") + " Brick must be updated."
  }
  return partnerIsIn() ? "" : "Nobody is in on the other Brick. Log in there, and Proceed."
}
