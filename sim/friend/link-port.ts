import type { Handheld } from "../host/handheld"
import { Carrier } from "./carrier"
import type { Pairing } from "./pairing"
import { type Activity, activityIn, type NoteAnswer, StandIn } from "./stand-in"

const NOBODY_IN: Activity = { name: "", isCalling: false, isPlaying: false }

interface Offer {
  note: Uint8Array
  onAnswer: (answer: NoteAnswer) => void
  caller?: StandIn
}

/** The far end of a handheld's cable: a friend, or for a while the sender of a note from a link. */
export class LinkPort {
  activity = NOBODY_IN
  private friend?: Pairing
  private offer?: Offer
  /** Tells the handheld that the friend has left their match. */
  private leaver?: StandIn
  private carrier?: Carrier

  constructor(private handheld: Handheld) {}

  /** After a restart. */
  setHandheld(handheld: Handheld): void {
    this.unplug()
    this.handheld = handheld
    if (this.offer) this.offer.caller = undefined
    this.plugAsNeeded()
  }

  setFriend(friend: Pairing | undefined): void {
    this.friend = friend
    this.plugAsNeeded()
  }

  /** It rings once the handheld is free. */
  offerNote(note: Uint8Array, onAnswer: Offer["onAnswer"]): void {
    this.offer = { note, onAnswer }
    this.plugAsNeeded()
  }

  withdrawNote(): void {
    this.offer = undefined
    this.plugAsNeeded()
  }

  fromFriend(payload: Uint8Array): void {
    if (!this.offer?.caller) this.carrier?.deliver(payload)
  }

  friendHasLeft(name: string): void {
    this.leaver = StandIn.named(name)
  }

  private fromHandheld(payload: Uint8Array): void {
    const { offer } = this
    const { name, isCalling, isPlaying } = (this.activity = activityIn(payload))
    this.friend?.report({ name, isPlaying })
    if (!isPlaying) this.leaver = undefined
    if (offer && !isCalling && !isPlaying) offer.caller ??= StandIn.offering(offer.note)

    const standIn = offer?.caller ?? this.leaver
    if (standIn) this.carrier?.deliver(standIn.replyTo(payload, this.handheld.clock.now))
    else this.friend?.tell(payload)

    const answer = offer?.caller?.answer
    if (!answer) return
    this.withdrawNote()
    offer.onAnswer(answer)
  }

  /** With nobody at the far end the cable is out, so that replays are exact. */
  private plugAsNeeded(): void {
    if (!this.friend && !this.offer) return this.unplug()
    this.carrier ??= new Carrier(this.handheld, (payload) => this.fromHandheld(payload))
  }

  private unplug(): void {
    this.carrier?.unplug()
    this.carrier = this.leaver = undefined
    this.activity = NOBODY_IN
  }
}
