import { newSeat } from "../../sim/friend/card"
import { LinkPort } from "../../sim/friend/link-port"
import { newFriendLink } from "../../sim/friend/links"
import { Pairing } from "../../sim/friend/pairing"
import { SealedChannel } from "../../sim/friend/sealed-channel"
import { Clock } from "../../sim/host/clock"

const STEP_MS = 5

/** A relay on a virtual clock, for the visits to one link. It records all that it is sent. */
export class Network {
  readonly clock = new Clock()
  readonly secret = newFriendLink().bytes
  readonly visits: Visit[] = []
  readonly recorded: { topic: string; message: Uint8Array }[] = []
  isDown = false

  constructor(public delayMs = 20) {}

  /** The same `profile` is the same browser, in a new tab or after a reload. */
  open(profile: { seat? } = {}, handheld?) {
    return new Visit(this, profile, handheld)
  }

  invite(handheld?) {
    return this.open({ seat: newSeat(true) }, handheld)
  }

  run(ms: number) {
    this.clock.run(ms)
    return this
  }

  publish({ topic, message }) {
    if (this.isDown) return
    this.recorded.push({ topic, message })
    this.clock.after(this.delayMs, () => {
      for (const visit of this.visits) {
        if (visit.isOnline && visit.channel.topics.includes(topic)) visit.pairing.receive(message)
      }
    })
  }
}

/** A page that has the link open, with or without a handheld. */
export class Visit {
  readonly channel: SealedChannel
  readonly pairing: Pairing
  readonly port?: LinkPort
  told: string[] = []
  events: string[] = []
  isOnline = true
  isLocked = false
  tickMs = 250

  constructor(
    private readonly network: Network,
    readonly profile,
    readonly handheld?,
  ) {
    this.channel = new SealedChannel(network.secret)
    this.port = handheld && new LinkPort(handheld)
    this.pairing = new Pairing(this.channel, (profile.seat ??= newSeat(false)), {
      now: () => network.clock.now,
      publish: (sealed) => this.isOnline && network.publish(sealed),
      keepSeat: (seat) => (profile.seat = seat),
      onTell: (payload) => {
        this.told.push(Buffer.from(payload).toString("latin1"))
        this.port?.fromFriend(payload)
      },
      onFriendLeft: (name) => (this.events.push(`${name} left`), this.port?.friendHasLeft(name)),
    })
    this.port?.setFriend(this.pairing)
    network.visits.push(this)
    const tick = () => (this.pairing.tick(), network.clock.after(this.tickMs, tick))
    tick()
    // As on a page, a handheld has a clock of its own.
    const step = () => {
      if (!this.isLocked) handheld.run(STEP_MS)
      network.clock.after(STEP_MS, step)
    }
    if (handheld) step()
  }

  get standing() {
    return this.pairing.standing
  }

  /** Runs everything until some text is on its screen, and a little longer, as a reader would. */
  sees(text: string) {
    for (let waited = 0; !this.handheld.shows(text); waited += 100) {
      if (waited > 20_000) throw new Error(`no "${text}" on\n${this.handheld.frame}`)
      this.network.run(100)
    }
    this.network.run(700)
    return this.handheld
  }

  get matchLostBy() {
    return this.pairing.matchLostBy
  }

  tell(text: string) {
    this.pairing.tell(Buffer.from(text))
  }

  close() {
    this.pairing.sayGone()
    this.crash()
  }

  leave() {
    this.pairing.leave()
    this.crash()
  }

  crash() {
    this.isOnline = false
    this.handheld?.powerOff()
  }
}
