import { Message } from "./link"
import { NAME_BYTES, NOTE_BYTES } from "./notes"

// Each handheld repeats its whole state, so a lost, doubled or late message changes nothing. Each
// also holds a ticket, which it renews for every conversation: an old message names an old ticket.

export const PROTOCOL_VERSION = 1
/** A handheld that has not been heard for this long is taken to be unplugged. */
export const SILENCE_MS = 2500

const NOBODY = 0
const MOVE_BITS = 8
const MOVE_MASK = 255

/** What a message says: how the sender's last conversation ended, a call, or a move. */
export enum Kind {
  Left,
  Declined,
  Kept,
  KeptBefore,
  NoRoom,
  Duel,
  Team,
  Note,
  Move,
}

export enum Phase {
  Free,
  Ringing,
  Calling,
  Playing,
}

export enum Presence {
  Absent,
  OtherVersion,
  Present,
}

/** One handheld's end of the link. */
export class Protocol {
  phase = Phase.Free
  /** The call while it rings; afterwards, how the other handheld ended the conversation. */
  heardKind = Kind.Left
  /** The other player's name, then whatever came with a call. Its length alone is checked. */
  heardBody: Buffer | undefined
  private heardAt = -SILENCE_MS
  private otherVersionAt = -SILENCE_MS
  private partner = NOBODY
  private theirTurn = 0
  private theirMoves = 0

  private kind = Kind.Left
  private receiver = NOBODY
  /** How many moves this side has made; and the latest, with the one before in the next byte. */
  private turn = 0
  private moves = 0

  /** `ticket` must differ from the other handheld's. */
  constructor(public ticket: number) {}

  message(body: Buffer): Message {
    return [PROTOCOL_VERSION, this.kind, this.moves, this.ticket, this.receiver, this.turn, body]
  }

  presence(now: number): Presence {
    if (now - this.heardAt < SILENCE_MS) return Presence.Present
    return now - this.otherVersionAt < SILENCE_MS ? Presence.OtherVersion : Presence.Absent
  }

  /** Takes anything at all from the cable. Returns whether it moved the conversation on. */
  receive(message: Message, now: number): boolean {
    const [version, kind, moves, sender, receiver, turn, body] = message
    if (version !== PROTOCOL_VERSION) {
      if (version) this.otherVersionAt = now
      return false
    }
    if (!isWellFormed(kind, body)) return false
    if (this.phase === Phase.Ringing && now - this.heardAt >= SILENCE_MS) this.forgetCall()

    const phase = this.phase
    const isForUs = receiver === this.ticket
    if (phase === Phase.Ringing || phase === Phase.Playing) {
      if (!isForUs) return false
      if (sender !== this.partner) return this.hearEnd(kind)
      this.heardAt = now
      return this.hearMove(kind, turn, moves)
    }

    this.heardAt = now
    this.heardBody = body
    this.partner = sender
    if (phase === Phase.Calling) this.receiver = sender
    // Only a handheld that has just started has no last partner. It was in this game before.
    if (kind === Kind.Move && this.receiver === NOBODY) return this.hearEnd(kind)
    if (!isForUs) return false
    if (kind >= Kind.Duel && kind <= Kind.Note) return this.hearCall(kind)
    if (phase === Phase.Free) return false
    if (kind !== Kind.Move || this.kind === Kind.Note) return this.hearEnd(kind)
    this.accept()
    return true
  }

  call(kind: Kind): void {
    this.hangUp(kind)
    this.phase = Phase.Calling
  }

  /** Starts the game that is ringing. */
  accept(): void {
    this.phase = Phase.Playing
    this.kind = Kind.Move
    this.receiver = this.partner
    this.turn = this.theirTurn = 0
  }

  /** Ends the conversation, and from now on tells the partner how. */
  hangUp(how: Kind): void {
    this.phase = Phase.Free
    this.kind = how
    this.receiver = this.partner
    // The time is mixed in, so that a restart does not bring the same tickets round again.
    this.ticket = (this.ticket + 1 + (this.heardAt & 0xffff)) | 0
  }

  /** Stops ringing, and gives no answer, so that a caller who is heard again rings again. */
  forgetCall(): void {
    this.hangUp(Kind.Left)
    this.receiver = NOBODY
  }

  /** Makes this side's next move, a byte. Wait for `theirMove` before making another. */
  move(move: number): void {
    this.turn += 1
    this.moves = ((this.moves & MOVE_MASK) << MOVE_BITS) | move
  }

  /** The move that goes with this side's latest, once it is known. They are at most one ahead. */
  theirMove(): number | undefined {
    const ahead = this.theirTurn - this.turn
    return ahead < 0 ? undefined : (this.theirMoves >> (ahead * MOVE_BITS)) & MOVE_MASK
  }

  private hearMove(kind: Kind, turn: number, moves: number): boolean {
    if (kind !== Kind.Move || turn <= this.theirTurn || turn > this.turn + 1) return false
    this.theirTurn = turn
    this.theirMoves = moves
    return true
  }

  private hearCall(kind: Kind): boolean {
    if (this.phase === Phase.Calling) {
      // Of two calls that cross, the one with the lower ticket gives way.
      if (this.ticket > this.partner) return false
      this.kind = Kind.Left
      this.receiver = NOBODY
    }
    this.phase = Phase.Ringing
    this.heardKind = kind
    return true
  }

  private hearEnd(kind: Kind): boolean {
    this.heardKind = kind < Kind.Duel ? kind : Kind.Left
    this.hangUp(Kind.Left)
    return true
  }
}

function isWellFormed(kind: Kind, body: Buffer | undefined): boolean {
  if (!body || kind > Kind.Move || body.length > NOTE_BYTES) return false
  return kind === Kind.Note ? body[NAME_BYTES] > 0 : body.length >= NAME_BYTES
}
