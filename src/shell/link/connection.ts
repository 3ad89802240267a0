import { Fiber, millis, suspend } from "@devicescript/core"
import { Cable, Message } from "../../core/link"
import { Phase, Presence, Protocol } from "../../core/link-protocol"
import { eventsToSend, first, heard, isFarAhead, isOpen, receiveEvents } from "../../core/lockstep"
import { NAME_BYTES, plainText } from "../../core/notes"
import { checkForNews, interruption } from "../../ui/input"
import { player } from "../players/players"

// Keeps the protocol talking over the cable, whatever is on the screen.

const BEAT_MS = 400
/** After a change, the message is repeated this often for one beat, in case it was lost. */
const REPEAT_MS = 40
/** Changes that come quicker wait for the repeat. The buzzer shares the firmware's 50 commands a second. */
const MIN_GAP_MS = 25

const NO_NAME = hex`00000000 00000000`

export let link: Protocol

/** What a call carries after the player's name. */
let payload: Buffer
let changedAt = -BEAT_MS
let sender: Fiber

export function openConnection(cable: Cable, ticket: number): void {
  link = new Protocol(ticket)
  keepSending.start(cable)
}

export function takeMessage(message: Message): void {
  if (!link.receive(message, millis())) return
  if (link.phase !== Phase.Playing || !isOpen || receiveEvents(message)) checkForNews()
}

/** Tells the other handheld at once of a change in `link`. */
export function sendNow(withPayload?: Buffer): void {
  payload = withPayload
  if (millis() < changedAt + MIN_GAP_MS) return
  changedAt = millis()
  sender.resume(null)
}

export function presence(): Presence {
  return link.presence(millis())
}

/** Whether the other handheld is there, and keeps up with the match. */
export function isLinked(): boolean {
  return presence() === Presence.Present && !isFarAhead()
}

export function partnerName(): string {
  return plainText(link.heardBody, 0, NAME_BYTES) || "The other Brick"
}

export function partnerIsIn(): boolean {
  return link.heardBody[0] > 0
}

/** The player's name, padded, and then `rest`. */
export function withPlayerName(rest = hex``): Buffer {
  const bytes = Buffer.alloc(NAME_BYTES + rest.length)
  bytes.blitAt(0, Buffer.from(player.name), 0, NAME_BYTES)
  bytes.blitAt(NAME_BYTES, rest, 0, rest.length)
  return bytes
}

async function keepSending(cable: Cable): Promise<void> {
  sender = Fiber.self()
  while (true) {
    const isRepeating = millis() < changedAt + BEAT_MS
    // Silence is news too, and no message brings it.
    if (!isRepeating) checkForNews()
    await suspend(isRepeating ? REPEAT_MS : BEAT_MS)
    if (player) cable(ownMessage)
  }
}

function ownMessage(): Message {
  const rest = isOpen ? Buffer.from(eventsToSend()) : payload
  // A handheld that takes no calls, as at its front door, gives no name.
  return link.message(interruption ? withPlayerName(rest) : NO_NAME, heard & 0xffff, first)
}
