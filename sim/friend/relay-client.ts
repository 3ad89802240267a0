import { mqtt_pkt_ctx, type Packet } from "u8-mqtt-packet/esm/codec_bind.js"
import { mqtt_opts_v4 } from "u8-mqtt-packet/esm/codec_v4_client.js"
import { randomHex } from "../../lib/bytes"
import { PacketSplitter } from "../../lib/mqtt-packets"

// The packets are a library's. The whole of MQTT.js would take 345 KB of the page's 550.

const MQTT_3_1_1 = 4
/** Long, because a hidden tab's timers may fire only once a minute. */
const KEEP_ALIVE_SECONDS = 120
/** In hex, within the 23 characters that every broker must take. */
const CLIENT_ID_BYTES = 11
/** Far over what a page sends. A stranger's message on another broker must not cut a page off. */
const MAX_PACKET_BYTES = 1024 * 1024
const PING_MS = 2000
/** After a change of network a socket may stay open for minutes, and carry nothing. */
const ANSWER_MS = 5000
const CONNECT_MS = 10_000
const FIRST_RETRY_MS = 250
const LAST_RETRY_MS = 4000
/** A connection that has been lost for this long is no passing hiccup. */
const UNREACHABLE_MS = 10_000
/** Old moves are of no use, so none is queued behind this much. */
const MAX_UNSENT_BYTES = 16 * 1024

export const mqtt = mqtt_pkt_ctx(MQTT_3_1_1, mqtt_opts_v4)

export type Reach = "connecting" | "connected" | "reconnecting" | "unreachable"

export interface RelayClientHost {
  now(): number
  /** The browser's own, or in Node that of `ws`. */
  WebSocket: new (url: string, protocol: string) => WebSocket
  onConnected(): void
  onMessage(message: Uint8Array): void
}

/** Listens to some topics on an MQTT broker, and connects again for as long as it is ticked. */
export class RelayClient {
  private socket?: WebSocket
  private isConnected = false
  private lostAt?: number
  private failures = 0
  /** When to connect or, once connected, to ping. */
  private dueAt = -Infinity
  private giveUpAt = Infinity

  constructor(
    private readonly url: string,
    private readonly topics: string[],
    private readonly host: RelayClientHost,
  ) {}

  get reach(): Reach {
    if (this.isConnected) return "connected"
    if (this.lostAt === undefined) return this.failures ? "unreachable" : "connecting"
    return this.host.now() - this.lostAt < UNREACHABLE_MS ? "reconnecting" : "unreachable"
  }

  /** Call it several times a second. */
  tick(): void {
    const now = this.host.now()
    if (now >= this.giveUpAt) this.fail()
    if (now < this.dueAt || this.giveUpAt < Infinity) return
    if (!this.isConnected) return this.connect()
    this.giveUpAt = now + ANSWER_MS
    this.send("pingreq")
  }

  /** For when the page has woken, or the network has come back. */
  checkNow(): void {
    this.dueAt = -Infinity
    this.tick()
  }

  /** It is sent at most once, and not at all while there is no connection. */
  publish(topic: string, payload: Uint8Array): void {
    const hasRoom = (this.socket?.bufferedAmount ?? 0) < MAX_UNSENT_BYTES
    if (this.isConnected && hasRoom) this.send("publish", { topic, payload })
  }

  /** Until the next tick. */
  disconnect(): void {
    const { socket } = this
    if (this.isConnected) this.lostAt = this.host.now()
    this.socket = undefined
    this.isConnected = false
    this.giveUpAt = Infinity
    socket?.close()
  }

  private connect(): void {
    const address = new URL(this.url)
    const [username, password] = [address.username, address.password].map(decodeURIComponent)
    address.username = address.password = ""
    let socket: WebSocket
    try {
      socket = this.socket = new this.host.WebSocket(address.href, "mqtt")
    } catch {
      // A browser refuses ws:// at once, from a page that came over https.
      return this.fail()
    }
    this.giveUpAt = this.host.now() + CONNECT_MS
    const splitter = new PacketSplitter(MAX_PACKET_BYTES)
    socket.binaryType = "arraybuffer"
    socket.onerror = socket.onclose = () => socket === this.socket && this.fail()
    socket.onopen = () => socket.send(connectPacket(username, password))
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      if (socket !== this.socket) return
      const packets = splitter.take(new Uint8Array(data))
      if (!packets) return this.fail()
      for (const packet of packets) if (socket === this.socket) this.take(decode(packet))
    }
  }

  private take(packet?: Packet): void {
    if (packet?.type === "publish") this.host.onMessage(packet.payload)
    else if (packet?.type === "pingresp") this.beAnswered()
    else if (packet?.type === "connack" && Number(packet.reason) === 0) {
      this.send("subscribe", { pkt_id: 1, topics: this.topics })
    } else if (packet?.type === "suback" && packet.answers.every(({ ok }) => ok)) {
      this.isConnected = true
      this.failures = 0
      this.beAnswered()
      this.host.onConnected()
    } else this.fail()
  }

  private beAnswered(): void {
    this.giveUpAt = Infinity
    this.dueAt = this.host.now() + PING_MS
  }

  private fail(): void {
    this.disconnect()
    // By chance, so that a relay that has restarted is not met by every page at once.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS)
    this.dueAt = this.host.now() + (wait * (1 + Math.random())) / 2
  }

  private send(type: string, fields?: object): void {
    this.socket?.send(mqtt.encode_pkt(type, fields))
  }
}

export function connectPacket(username?: string, password?: string): Uint8Array<ArrayBuffer> {
  return mqtt.encode_pkt("connect", {
    client_id: randomHex(CLIENT_ID_BYTES),
    keep_alive: KEEP_ALIVE_SECONDS,
    flags: { clean_start: true },
    username,
    password,
  })
}

function decode(packet: Uint8Array): Packet | undefined {
  try {
    return mqtt.decode_pkt(packet)
  } catch {
    return undefined
  }
}
