import type { Seat } from "./card"
import { Pairing, type PairingHost, type Standing } from "./pairing"
import { type Reach, RelayClient, type RelayClientHost } from "./relay-client"
import type { SealedChannel } from "./sealed-channel"

export type LinkState = Standing | Exclude<Reach, "connected">

export type FriendLinkHost = Omit<PairingHost, "publish"> & Pick<RelayClientHost, "WebSocket">

/** One page's end of a link to a friend: a pairing, through a relay. */
export class FriendLink {
  readonly pairing: Pairing
  private readonly client: RelayClient
  private isSuspended = false

  constructor(relay: string, channel: SealedChannel, seat: Seat, host: FriendLinkHost) {
    this.pairing = new Pairing(channel, seat, {
      ...host,
      publish: ({ topic, message }) => this.client.publish(topic, message),
    })
    this.client = new RelayClient(relay, channel.topics, {
      ...host,
      onConnected: () => this.pairing.beat(),
      onMessage: (message) => this.pairing.receive(message),
    })
  }

  get state(): LinkState {
    const { reach } = this.client
    return reach === "connected" || this.pairing.hasEnded ? this.pairing.standing : reach
  }

  /** Call it several times a second. */
  tick(): void {
    if (this.isSuspended || this.pairing.hasEnded) return this.client.disconnect()
    this.client.tick()
    this.pairing.tick()
  }

  /** For a page that is closing. It keeps its seat. */
  suspend(): void {
    this.pairing.sayGone()
    this.isSuspended = true
    this.tick()
  }

  /** For a page that has woken, or whose network has come back. */
  wake(): void {
    this.isSuspended = false
    if (!this.pairing.hasEnded) this.client.checkNow()
  }

  leave(): void {
    this.pairing.leave()
    this.suspend()
  }
}
