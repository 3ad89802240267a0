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

/** Both streams, as one handheld knows them. Each pair of values is by side. */
export class Lockstep {
  /** This side's events that the other has not heard yet, and the number of the first. */
  private unheard: number[] = []
  first = 0
  /** How many of the other side's events have come. */
  heard = 0
  /** The presses and ticks that are still to be played. */
  inputs: number[][] = [[], []]
  lags = [0, 0]
  /** How many Digest events have been found equal in this round, and whether the next was not. */
  agreed = 0
  differs = false
  /** The digests that wait for the other side's. */
  private digests: number[][] = [[], []]
  private stages = [ROUND_OVER, ROUND_OVER]

  constructor(public side: number) {}

  write(event: number): void {
    this.unheard.push(event)
    this.take(this.side, event)
  }

  /** What a message's body has after the name. */
  window(): number[] {
    const events = this.unheard.slice(0, WINDOW)
    return [events.length, ...events]
  }

  /** Takes the other side's events from number `first` on. Returns whether any was new. */
  receive(heardThere: number, first: number, body: Buffer): boolean {
    const from = EVENTS_AT + this.heard - first
    const { length } = body
    if (from < EVENTS_AT || from > length || length !== EVENTS_AT + body[NAME_BYTES]) return false
    const arrived = (heardThere - this.first) & HEARD_MASK
    if (arrived && arrived <= this.unheard.length) {
      this.unheard = this.unheard.slice(arrived)
      this.first += arrived
    }
    const other = 1 - this.side
    if (from === length || this.inputs[other].length + this.digests[other].length > MAX_WAITING) {
      return false
    }
    const end = Math.min(length, from + TAKEN_AT_ONCE)
    for (let at = from; at < end; at += 1) this.take(other, body[at])
    this.heard += end - from
    return true
  }

  /**
   * Negative while the other player is not ready. 1 if they have paused; 2 if they have stopped,
   * and are ready to go on. Far more once they have finished the round.
   */
  stagesAhead(): number {
    return this.stages[1 - this.side] - this.stages[this.side]
  }

  /** Whether this side must wait for the other to catch up. */
  isFarAhead(): boolean {
    return this.unheard.length + this.digests[this.side].length > MAX_WAITING
  }

  /** Drops what is left of the last round. Both sides must have finished it. */
  startRound(): void {
    this.inputs = this.inputs.map((left: number[]): number[] =>
      left.slice(left.indexOf(Event.RoundOver) + 1),
    )
    this.agreed = 0
  }

  private take(side: number, event: number): void {
    const stages = this.stages
    if (event >= Event.Digest) {
      const theirs = this.digests[1 - side].shift()
      if (!theirs) this.digests[side].push(event)
      else if (theirs !== event) this.differs = true
      else if (!this.differs) this.agreed += 1
    } else if (event >= Event.Lag) this.lags[side] = event - Event.Lag
    else if (event === Event.Pause) stages[side] = stages[side] | STOPPED
    else if (event === Event.Ready) stages[side] = (stages[side] | STOPPED) + 1
    else {
      if (event === Event.RoundOver) stages[side] = stages[side] | ROUND_OVER
      this.inputs[side].push(event)
    }
  }
}
