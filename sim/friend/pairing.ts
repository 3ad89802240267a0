import { concatBytes } from "../../lib/bytes"
import { type Card, type Doing, IDLE, packCard, type Seat, unpackCard } from "./card"
import type { Sealed, SealedChannel } from "./sealed-channel"

// The relay keeps nothing, so the pages settle among themselves who has a link's two seats. A page
// with no friend in hearing says Hello to everyone. Only an answer that names this very visit
// changes anything, so nothing that was recorded before the visit began can.

const BEAT_MS = 1000
/** A friend who has not been heard for this long is away. */
export const AWAY_MS = 4000

/** A message's first byte. A card follows, except after Tell. */
enum Kind {
  Hello,
  /** "You have the other seat." Two who are joined repeat it. */
  Welcome,
  /** A handheld's message. */
  Tell,
  InUse,
  /** "Your seat is yours, but another tab of yours is in it." */
  OtherTab,
  /** The page is closing or reloading, and keeps its seat. */
  Gone,
  Left,
}

/** An inviter whose friend has left is "reopened". For the other player that is "friendLeft". */
export type Standing = "waiting" | "joined" | "away" | "otherTab" | "reopened" | Ending

type Ending = "inUse" | "friendLeft"

/** What a pairing needs of its page. */
export interface PairingHost {
  now(): number
  publish(sealed: Sealed): void
  keepSeat(seat: Seat | undefined): void
  /** A message from the friend's handheld. */
  onTell(payload: Uint8Array): void
  onFriendLeft(name: string): void
}

export class Pairing {
  /** The friend's latest name, which stays while they are away. */
  friendName = ""
  /** Whose reload ended the latest match, until another begins. */
  matchLostBy?: "us" | "friend"
  private doing = IDLE
  private friend?: { visit: string; card: Card; heardAt: number }
  private ending?: Ending
  private isReopened = false
  /** For how long the friend has been saying that another tab has our seat. */
  private otherTab?: { since: number; until: number }
  private beatAt = -Infinity

  constructor(
    private readonly channel: SealedChannel,
    public seat: Seat,
    private readonly host: PairingHost,
  ) {}

  get standing(): Standing {
    if (this.ending) return this.ending
    if (this.hearsFriend()) return this.friend?.card.isAway ? "away" : "joined"
    // Until then the other tab may be this one, as it was before a crash.
    if (this.otherTab && this.otherTab.until - this.otherTab.since > AWAY_MS) return "otherTab"
    if (this.seat.friendId !== undefined) return "away"
    return this.isReopened ? "reopened" : "waiting"
  }

  /** Whether someone has the other seat, even if they are away. */
  get hasFriend(): boolean {
    return !this.ending && (this.seat.friendId !== undefined || this.hearsFriend())
  }

  /** An inviter who tries their own link joins themselves, but only until a friend opens it. */
  get isWithOwnTab(): boolean {
    return this.hearsFriend() && this.friend?.card.id === this.seat.id
  }

  get hasEnded(): boolean {
    return this.ending !== undefined
  }

  /** Call it several times a second. */
  tick(): void {
    if (this.host.now() - this.beatAt >= BEAT_MS) this.beat()
  }

  beat(): void {
    this.beatAt = this.host.now()
    if (this.friend) this.send(Kind.Welcome, this.friend.visit)
    if (!this.hearsFriend()) this.send(Kind.Hello)
  }

  report(news: Partial<Doing>): void {
    const before = JSON.stringify(this.doing)
    if (news.isPlaying && !this.doing.isPlaying) this.matchLostBy = undefined
    this.doing = { ...this.doing, ...news }
    if (JSON.stringify(this.doing) !== before) this.beat()
  }

  /** Sends a message of this page's handheld to the friend's. */
  tell(payload: Uint8Array): void {
    if (this.friend) this.send(Kind.Tell, this.friend.visit, payload)
  }

  sayGone(): void {
    if (!this.friend) return
    this.send(Kind.Gone, this.friend.visit)
    this.host.keepSeat({ ...this.seat, wasPlaying: this.doing.isPlaying })
  }

  leave(): void {
    if (this.friend) this.send(Kind.Left, this.friend.visit)
    this.friend = undefined
    // The seat is another tab's to give up.
    if (this.otherTab || this.ending) return
    // An inviter who is away does not hear this, and holds the seat for this id alone.
    const { id, isInviter } = this.seat
    this.host.keepSeat(isInviter ? undefined : { id, isInviter })
  }

  /** Takes anything at all from the relay. */
  receive(message: Uint8Array): void {
    const opened = this.channel.open(message)
    if (!opened || this.ending) return
    const { from, isFresh, content } = opened
    const [kind, body]: [Kind, Uint8Array] = [content[0], content.subarray(1)]
    if (kind === Kind.Hello) this.answer(from, unpackCard(body))
    else if (!isFresh) return
    else if (kind !== Kind.Tell) this.hear(kind, from, unpackCard(body))
    else if (from === this.friend?.visit) this.host.onTell(body)
    // A hidden tab's timers may stand still for a minute, but its messages arrive.
    this.tick()
  }

  private hear(kind: Kind, from: string, card: Card): void {
    const { friendId = card.id } = this.seat
    if (kind === Kind.Welcome) {
      if (this.answerTo(from, card) === Kind.Welcome) this.join(from, card)
      else this.answer(from, card)
    } else if (card.id !== friendId) return
    else if (kind === Kind.InUse) this.end("inUse")
    else if (kind === Kind.OtherTab) this.standAside(card)
    else if (from !== this.friend?.visit) return
    else if (kind === Kind.Gone) this.friend.heardAt = -Infinity
    else if (kind === Kind.Left) this.loseFriend()
  }

  private answer(visit: string, card: Card): void {
    const answer = this.answerTo(visit, card)
    if (answer !== undefined) this.send(answer, visit)
  }

  private answerTo(visit: string, card: Card): Kind | undefined {
    const { id, isInviter, friendId = card.id } = this.seat
    if (!isInviter && !card.isInviter && this.seat.friendId === undefined) return undefined
    // Another tab of our own gets its answer from the friend.
    if (card.id !== friendId) return card.id === id ? undefined : Kind.InUse
    return this.isHeldByOtherTab(visit, card) ? Kind.OtherTab : Kind.Welcome
  }

  /** A second tap on a link opens a new tab. A hidden one gives way to it, unless it has a match. */
  private isHeldByOtherTab(visit: string, card: Card): boolean {
    if (!this.friend || !this.hearsFriend() || visit === this.friend.visit) return false
    const { id, isAway, isPlaying } = this.friend.card
    return id === card.id && (!isAway || isPlaying || card.isAway)
  }

  private join(visit: string, card: Card): void {
    const before = this.friend
    const { friendId, wasPlaying } = this.seat
    const isKnown = card.id === (friendId ?? before?.card.id)
    this.friend = { visit, card, heardAt: this.host.now() }
    if (card.name || !isKnown) this.friendName = card.name
    this.otherTab = undefined
    if (visit === before?.visit) return

    const { isPlaying } = this.doing
    if (isKnown && before && isPlaying) this.matchLostBy = "friend"
    if (isKnown && !before && !isPlaying && (wasPlaying || card.isPlaying)) this.matchLostBy = "us"
    this.giveSeatTo(card)
    this.beat()
  }

  private standAside(card: Card): void {
    const now = this.host.now()
    this.friend = undefined
    this.friendName = card.name
    this.otherTab = { since: this.otherTab?.since ?? now, until: now }
    if (this.seat.friendId === undefined) this.giveSeatTo(card)
  }

  /** The inviter's link is then open again. */
  private loseFriend(): void {
    this.friend = this.matchLostBy = undefined
    this.host.onFriendLeft(this.friendName)
    if (!this.seat.isInviter) return this.end("friendLeft")
    this.isReopened = true
    this.giveSeatTo(undefined)
  }

  private end(how: Ending): void {
    this.ending = how
    this.friend = undefined
    this.host.keepSeat(undefined)
  }

  private giveSeatTo(card: Card | undefined): void {
    const { id, isInviter } = this.seat
    this.seat = { id, isInviter, friendId: card?.id === id ? undefined : card?.id }
    this.host.keepSeat(this.seat)
  }

  private hearsFriend(): boolean {
    return !!this.friend && this.host.now() - this.friend.heardAt < AWAY_MS
  }

  private send(kind: Kind, to?: string, body = packCard({ ...this.seat, ...this.doing })): void {
    if (this.ending) return
    this.host.publish(this.channel.seal(concatBytes(Uint8Array.of(kind), body), to))
  }
}
