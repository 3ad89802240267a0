// Pairs of pages in a real-time match, as a broker sees them: their topics, sizes and rate.
import { once } from "node:events"
import { setTimeout as sleep } from "node:timers/promises"
import { WebSocket } from "ws"
import { viewOf } from "../../../lib/bytes"
import { PacketSplitter } from "../../../lib/mqtt-packets"
import { newFriendLink } from "../../../sim/friend/links"
import { connectPacket, mqtt } from "../../../sim/friend/relay-client"
import { SealedChannel } from "../../../sim/friend/sealed-channel"

/** What each handheld sends in a game of 30 ticks a second, 100 ms away from the other. */
const MESSAGES_A_SECOND = 30
const TELL_BYTES = 55
const TIME_BYTES = 8
/** A message that has not come this long after the last was sent is lost. */
const DRAIN_MS = 5000

export interface Traffic {
  sent: number
  /** In milliseconds, one for each message that arrived. */
  delays: number[]
}

interface Page {
  socket: WebSocket
  /** The message that it sends again and again. Its last bytes are for the time. */
  packet: Uint8Array
}

export class Load {
  private readonly pages: Page[] = []
  private traffic: Traffic = { sent: 0, delays: [] }
  private startedAt = 0

  async connect(url: string, pairs: number): Promise<void> {
    while (this.pages.length < 2 * pairs) {
      const { bytes } = newFriendLink()
      const [one, other] = [new SealedChannel(bytes), new SealedChannel(bytes)]
      this.pages.push(
        ...(await Promise.all([this.open(url, one, other), this.open(url, other, one)])),
      )
    }
  }

  /** The pages take turns, evenly spread. If this process cannot keep up, it sends fewer. */
  async play(seconds: number): Promise<Traffic> {
    const { pages } = this
    const traffic: Traffic = (this.traffic = { sent: 0, delays: [] })
    const start = (this.startedAt = performance.now())
    const aMillisecond = (pages.length * MESSAGES_A_SECOND) / 1000
    for (let ms = 0; ms < 1000 * seconds; ms = performance.now() - start) {
      const due = Math.min(ms * aMillisecond, traffic.sent + pages.length)
      while (traffic.sent < due) send(pages[traffic.sent++ % pages.length])
      await sleep(1)
    }
    const deadline = performance.now() + DRAIN_MS
    while (traffic.delays.length < traffic.sent && performance.now() < deadline) await sleep(10)
    return traffic
  }

  close(): void {
    for (const { socket } of this.pages) socket.terminate()
  }

  private async open(url: string, own: SealedChannel, friend: SealedChannel): Promise<Page> {
    const socket = new WebSocket(url, "mqtt", { perMessageDeflate: false })
    await once(socket, "open")
    for (const packet of [
      connectPacket(),
      mqtt.encode_pkt("subscribe", { pkt_id: 1, topics: own.topics }),
    ]) {
      socket.send(packet)
      await once(socket, "message")
    }
    const splitter = new PacketSplitter(Infinity)
    // A connection that breaks shows as loss.
    socket.on("error", () => {})
    socket.on("message", (message: Buffer) =>
      splitter.take(message)?.forEach((packet) => this.take(packet)),
    )
    const { topic, message } = own.seal(new Uint8Array(1 + TELL_BYTES), friend.visit)
    return { socket, packet: mqtt.encode_pkt("publish", { topic, payload: message }) }
  }

  private take(packet: Uint8Array): void {
    const sentAt = viewOf(packet).getFloat64(packet.length - TIME_BYTES)
    if (sentAt >= this.startedAt) this.traffic.delays.push(performance.now() - sentAt)
  }
}

function send({ socket, packet }: Page): void {
  viewOf(packet).setFloat64(packet.length - TIME_BYTES, performance.now())
  socket.send(packet)
}
