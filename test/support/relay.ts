import { once } from "node:events"
import { connect, createServer, type Socket } from "node:net"
import { onTestFinished } from "vitest"
import { WebSocket } from "ws"
import { PacketSplitter } from "../../lib/mqtt-packets"
import { mqtt } from "../../sim/friend/relay-client"
import { listen, LOOPBACK } from "../../tools/listen"
import { LIMITS } from "../../tools/relay/limits"
import { findMosquitto, startMosquitto } from "../../tools/relay/mosquitto"
import { serveRelay } from "../../tools/relay/serve"
import { describeWith, eventually } from "./programs"

// Every server here listens on loopback, until its test ends.

/** `restart` brings it back on the same port, knowing nothing. */
async function untilTestEnds(start) {
  let running = await start()
  const { url } = running
  onTestFinished(() => running.close())
  return {
    url,
    stop: () => running.close(),
    restart: async () => void (running = await start(Number(new URL(url).port))),
  }
}

export const ourRelay = (limits = {}) =>
  untilTestEnds((port = 0) => serveRelay(port, LOOPBACK, { ...LIMITS, ...limits }))

export const mosquitto = () => untilTestEnds((port) => startMosquitto(findMosquitto(), port))

export function describeWithMosquitto(name: string, tests) {
  describeWith(findMosquitto(), "there is no Mosquitto on PATH. Install it.", name, tests)
}

/** A network in front of a relay, which holds everything back for `delayMs` each way. */
export async function proxyTo(url: string, delayMs = 0) {
  const paths = new Set<{ isDead: boolean; ends: Socket[] }>()
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: LOOPBACK, port: Number(new URL(url).port), noDelay: true })
    const path = { isDead: false, ends: [near, far] }
    paths.add(path)
    for (const [from, to] of [path.ends, path.ends.toReversed()]) {
      const later = (action) => path.isDead || setTimeout(action, delayMs)
      from.on("data", (bytes) => later(() => to.write(bytes)))
      from.on("close", () => later(() => to.end())).on("error", () => {})
    }
  })
  const port = await listen(server, 0, LOOPBACK)
  onTestFinished(() => {
    server.close()
    for (const { ends } of paths) for (const end of ends) end.destroy()
  })
  return {
    url: `ws://${LOOPBACK}:${port}/`,
    /** Open connections fall silent, and nobody is told. New ones work. */
    changeNetwork: () => paths.forEach((path) => (path.isDead = true)),
  }
}

/** A plain MQTT client, which sends whatever it is told to. */
export class Client {
  packets = []
  closing?: { code: number; reason: string }
  private nextId = 1

  private constructor(readonly socket: WebSocket) {
    const splitter = new PacketSplitter(Infinity)
    socket.on("message", (bytes: Buffer) => {
      for (const packet of splitter.take(bytes)) this.packets.push(mqtt.decode_pkt(packet))
    })
    socket.on("close", (code, reason) => (this.closing = { code, reason: String(reason) }))
    socket.on("error", () => {})
    onTestFinished(() => socket.terminate())
  }

  static async connect(url: string, fields = {}, options = {}) {
    const client = new Client(new WebSocket(url, "mqtt", options))
    await once(client.socket, "open")
    const usual = { client_id: crypto.randomUUID(), keep_alive: 60, flags: { clean_start: true } }
    await client.ask("connect", { ...usual, ...fields }, "connack")
    return client
  }

  get heard() {
    return this.of("publish").map(({ payload }) => Buffer.from(payload).toString())
  }

  /** Whether each was granted. */
  async subscribe(...topics: string[]) {
    const { answers } = await this.ask("subscribe", { pkt_id: this.nextId++, topics }, "suback")
    return answers.map(({ ok }) => ok)
  }

  publish(topic: string, payload, fields = {}) {
    this.socket.send(mqtt.encode_pkt("publish", { topic, payload, ...fields }))
  }

  async ask(type: string, fields, answer: string) {
    const count = this.of(answer).length
    this.socket.send(mqtt.encode_pkt(type, fields))
    await eventually(() => this.of(answer).length > count || !!this.closing).toBe(true)
    return this.of(answer)[count]
  }

  async closed() {
    await eventually(() => this.closing).toBeDefined()
    return this.closing
  }

  private of(type: string) {
    return this.packets.filter((packet) => packet?.type === type)
  }
}
