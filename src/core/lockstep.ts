import { Message } from "./link"
import { NAME_BYTES, NOTE_BYTES } from "./notes"

// In a match, each handheld writes a stream of one-byte events, and repeats them until the other
// has heard them. Both play the same two streams in the same order, and so stay the same.

/** The values follow Key's, which are presses. */
export enum Event {
  /** The press before was a move. Or else it was half of the pause pair. */
  Keep = 4,
  TakeBack,
  Pause,
  Ready,
  RoundOver,
  /** Plus a bit for each button that is held. */
  Tick = 32,
  /** Plus how long the last step had to wait for the other handheld, in units of 8 ms. */
  Lag = 64,
  /** Plus seven bits of a digest. Each step has two of these. */
  Digest = 128,
}

/** A message's body has a name, a count, and as many events as fit. */
const EVENTS_AT = NAME_BYTES + 1
const WINDOW = NOTE_BYTES - EVENTS_AT
/** Taking more at once would keep the buttons waiting. The rest come again. */
const TAKEN_AT_ONCE = 24
/** More than any true handheld is ever ahead by. */
const MAX_WAITING = 160
const HEARD_MASK = 0xffff

//   a stage:  | round (16 bits) | pauses so far (15 bits) | stopped (1 bit) |
const STOPPED = 1
const ROUND_OVER = 0xffff

/** The presses and ticks that are still to be played, by side. */
export let inputs: number[][]
export let isOpen = false
/** Each side's latest Lag. */
export let lags: number[]
/** The number of this side's first event that the other has not heard, and how many of theirs have come. */
export let first = 0
export let heard = 0
/** How many Digest events have been found equal in this round, and whether the next was not. */
export let agreed: number
export let differs: boolean

let own: number
let unheard: number[]
/** The digests that wait for the other side's. */
let digests: number[][]
let stages: number[]

export function openStreams(side: number): void {
  isOpen = true
  own = side
  first = heard = 0
  unheard = []
  inputs = [[], []]
  digests = [[], []]
  lags = [0, 0]
  stages = [ROUND_OVER, ROUND_OVER]
}

export function closeStreams(): void {
  isOpen = differs = false
  inputs = unheard = digests = lags = stages = []
}

export function writeEvent(event: number): void {
  unheard.push(event)
  take(own, event)
}

/** What a message's body has after the name. */
export function eventsToSend(): number[] {
  const events = unheard.slice(0, WINDOW)
  return [events.length, ...events]
}

/** Takes a message of the match from the other side. Returns whether it had a new event. */
export function receiveEvents(message: Message): boolean {
  const [, , heardThere, , , firstThere, body] = message
  const from = EVENTS_AT + heard - firstThere
  const { length } = body
  if (from < EVENTS_AT || from > length || length !== EVENTS_AT + body[NAME_BYTES]) return false
  const arrived = (heardThere - first) & HEARD_MASK
  if (arrived && arrived <= unheard.length) {
    unheard = unheard.slice(arrived)
    first += arrived
  }
  const other = 1 - own
  if (from === length || inputs[other].length + digests[other].length > MAX_WAITING) return false
  const end = Math.min(length, from + TAKEN_AT_ONCE)
  for (let at = from; at < end; at += 1) take(other, body[at])
  heard += end - from
  return true
}

/**
 * Negative while the other player is not ready. 1 if they have paused; 2 if they have stopped, and
 * are ready to go on. Far more once they have finished the round.
 */
export function stagesAhead(): number {
  return stages[1 - own] - stages[own]
}

/** Whether this side must wait for the other to catch up. */
export function isFarAhead(): boolean {
  return unheard.length + digests[own].length > MAX_WAITING
}

/** Drops what is left of the last round. Both sides must have finished it. */
export function dropLastRound(): void {
  for (let side = 0; side < 2; side += 1) {
    inputs[side] = inputs[side].slice(inputs[side].indexOf(Event.RoundOver) + 1)
  }
  agreed = 0
}

function take(side: number, event: number): void {
  if (event >= Event.Digest) {
    const theirs = digests[1 - side].shift()
    if (!theirs) digests[side].push(event)
    else if (theirs !== event) differs = true
    else if (!differs) agreed += 1
  } else if (event >= Event.Lag) lags[side] = event - Event.Lag
  else if (event === Event.Pause) stages[side] = stages[side] | STOPPED
  else if (event === Event.Ready) stages[side] = (stages[side] | STOPPED) + 1
  else {
    if (event === Event.RoundOver) stages[side] = stages[side] | ROUND_OVER
    inputs[side].push(event)
  }
}
