import { once } from "node:events"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { WebSocket } from "ws"
import { mqtt } from "../../../sim/friend/relay-client"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { LIMITS } from "../../../tools/relay/limits"
import { eventually, startNode } from "../../support/programs"
import { Client, describeWithMosquitto, mosquitto, ourRelay } from "../../support/relay"

const TOPIC = "pocket-brick/ab"

/** Two who go on being served, whatever a third does. */
async function bystanders(url: string) {
  const [anna, ben] = [await Client.connect(url), await Client.connect(url)]
  expect(await ben.subscribe(TOPIC)).toEqual([true])
  return async function heardInAll() {
    anna.publish(TOPIC, "last")
    await eventually(() => ben.heard.at(-1)).toBe("last")
    return ben.heard.slice(0, -1)
  }
}

function behavesAsARelay(start) {
  it("refuses every wildcard, and the broker's own topics", async () => {
    const { url } = await start()
    const heardInAll = await bystanders(url)
    const nosy = await Client.connect(url)
    const wild = ["#", "+", "+/+", "+/#", "+/ab", "pocket-brick/#", "pocket-brick/+", "$SYS/#"]
    const others = [
      "pocket-brick/+/#",
      "$share/all/#",
      "$share/all/pocket-brick/+",
      "$SYS/broker/uptime",
    ]
    for (const topic of [...wild, ...others]) {
      expect(await nosy.subscribe(topic), topic).toEqual([false])
    }
    await heardInAll()
    await nosy.ask("pingreq", {}, "pingresp")
    expect(nosy.heard).toEqual([])
  })

  it("refuses a retained message, and one that is too large, and serves the others", async () => {
    const { url } = await start()
    const heardInAll = await bystanders(url)
    const [keeper, large] = [await Client.connect(url), await Client.connect(url)]
    keeper.publish(TOPIC, "kept", { retain: true })
    large.publish(TOPIC, "x".repeat(LIMITS.packetBytes + 1))
    await keeper.closed()
    await large.ask("pingreq", {}, "pingresp")
    expect(await heardInAll()).toEqual([])
    expect(await (await bystanders(url))()).toEqual([])
  })
}

describeWithMosquitto("Mosquitto, as configured", () => {
  behavesAsARelay(mosquitto)

  it("refuses a topic outside pocket-brick/", async () => {
    const client = await Client.connect((await mosquitto()).url)
    expect(await client.subscribe("other/ab", TOPIC)).toEqual([false, true])
  })
})

describe("the relay", () => {
  behavesAsARelay(ourRelay)

  it("takes the largest packet in any pieces, and refuses a larger by its header", async () => {
    const { url } = await ourRelay()
    const heardInAll = await bystanders(url)
    const client = await Client.connect(url)
    const payload = "x".repeat(LIMITS.packetBytes - 5 - TOPIC.length)
    const packet = mqtt.encode_pkt("publish", { topic: TOPIC, payload })
    expect(packet).toHaveLength(LIMITS.packetBytes)
    for (const byte of packet) client.socket.send(Uint8Array.of(byte))
    await client.ask("pingreq", {}, "pingresp")
    client.socket.send(
      mqtt.encode_pkt("publish", { topic: TOPIC, payload: `${payload}x` }).slice(0, 3),
    )
    expect(await client.closed()).toEqual({ code: 1009, reason: "a packet is over 1024 bytes" })
    expect(await heardInAll()).toEqual([payload])
  })

  it.each([
    ["messages", (client) => client.publish(TOPIC, "flood")],
    ["packets in one message", (client) => client.socket.send(Buffer.alloc(20, "c000", "hex"))],
    ["empty messages", (client) => client.socket.send(Buffer.alloc(0))],
    ["pings", (client) => client.socket.ping()],
  ])("cuts off a flood of %s", async (_, send) => {
    const { url } = await ourRelay({ packetsASecond: 1, packetsAtOnce: 10 })
    const heardInAll = await bystanders(url)
    const client = await Client.connect(url)
    for (let count = 0; count < 200; count++) send(client)
    expect(await client.closed()).toEqual({ code: 1008, reason: "over 1 packets a second" })
    expect((await heardInAll()).length).toBeLessThan(100)
  })

  it("refuses a connection past the limits, and has room again when one closes", async () => {
    const { url } = await ourRelay({ connections: 4, connectionsAnAddress: 1 })
    const heardInAll = await bystanders(url)
    const elsewhere = { localAddress: "127.0.0.2" }
    const first = await Client.connect(url, {}, elsewhere)
    await expect(Client.connect(url, {}, elsewhere)).rejects.toThrow("503")
    await Client.connect(url)
    await expect(Client.connect(url)).rejects.toThrow("503")
    await heardInAll()
    first.socket.close()
    await eventually(() => Client.connect(url, {}, elsewhere).catch(() => {})).toBeDefined()
  })

  it("limits a connection's topics and a topic's connections, and counts them back", async () => {
    const { url } = await ourRelay({ topicsAConnection: 2, connectionsATopic: 1 })
    const [anna, ben] = [await Client.connect(url), await Client.connect(url)]
    const tooLong = "t".repeat(LIMITS.topicBytes + 1)
    expect(await anna.subscribe(tooLong, "a", "b", "c")).toEqual([false, true, true, false])
    expect(await anna.subscribe("a")).toEqual([true])
    expect(await ben.subscribe("a", "b")).toEqual([false, false])
    await anna.ask("unsubscribe", { pkt_id: 99, topics: ["a"] }, "unsuback")
    expect(await ben.subscribe("a", "b")).toEqual([true, false])
    anna.publish("$SYS/x", "")
    expect((await anna.closed()).reason).toBe("that topic is refused")
    await eventually(() => ben.subscribe("b")).toEqual([true])
  })

  it("forwards nothing for a client that has not said CONNECT, or whose packet is cut", async () => {
    const { url } = await ourRelay()
    const heardInAll = await bystanders(url)
    const packet = mqtt.encode_pkt("publish", { topic: TOPIC, payload: "" })
    const stranger = new WebSocket(url, "mqtt")
    await once(stranger, "open")
    stranger.send(packet)
    await once(stranger, "close")
    for (const cut of [packet.with(3, 200), Uint8Array.of(0x30, 0), Uint8Array.of(0x30, 1, 0)]) {
      const client = await Client.connect(url)
      client.socket.send(cut)
      await client.closed()
    }
    expect(await heardInAll()).toEqual([])
  })

  it("keeps no session, no message for one, and no retained will", async () => {
    const { url } = await ourRelay()
    const will = { topic: TOPIC, payload: "will", retain: true }
    const session = { client_id: "anna", flags: { clean_start: false } }
    const anna = await Client.connect(url, { ...session, will })
    await anna.ask("subscribe", { pkt_id: 1, topics: [TOPIC], qos: 1 }, "suback")
    anna.socket.terminate()
    const ben = await Client.connect(url)
    await ben.ask("publish", { topic: TOPIC, payload: "missed", qos: 1, pkt_id: 1 }, "puback")
    const again = await Client.connect(url, session)
    expect(Number(again.packets[0].flags)).toBe(0)
    await again.subscribe(TOPIC)
    ben.publish(TOPIC, "new")
    await eventually(() => again.heard).toEqual(["new"])
  })

  it("drops a client that does not read, says nothing, or speaks no MQTT", async () => {
    const { url } = await ourRelay({
      packetsASecond: 1e9,
      packetsAtOnce: 1e9,
      connectionsATopic: 1,
    })
    const [deaf, talker, other] = await Promise.all([1, 2, 3].map(() => Client.connect(url)))
    await deaf.subscribe("deaf")
    deaf.socket.pause()
    await eventually(() => {
      for (let count = 0; count < 1000; count++) talker.publish("deaf", "x".repeat(1000))
      return talker.subscribe("deaf")
    }).toEqual([true])

    other.socket.send("GET / HTTP/1.1" + " ".repeat(100))
    await other.closed()
    await once(new WebSocket((await ourRelay({ secondsToConnect: 0.01 })).url), "close")
    const silent = await Client.connect((await ourRelay({ keepAliveSeconds: 0.01 })).url)
    expect((await silent.closed()).reason).toBe("it has been silent for too long")
  })
})

it("states the same limits in its manual and in Mosquitto's configuration", () => {
  const read = (path) => readFileSync(join(PACKAGE_ROOT, path), "utf8")
  const [, table] = read("docs/relay.md").split("## Limits")
  for (const limit of Object.values(LIMITS)) expect(table).toContain(limit.toLocaleString("en"))
  expect(read("tools/relay/mosquitto.conf")).toContain(`max_packet_size ${LIMITS.packetBytes}\n`)
})

it("runs alone as brick relay, on loopback, and says so once it listens", async () => {
  const relay = startNode([join(PACKAGE_ROOT, "bin/brick.js"), "relay", "--port", "0"])
  await eventually(relay.output).toMatch(/^The relay is listening at ws:\/\/127\.0\.0\.1:\d+\/\n/)
  const [url] = /ws:\S+/.exec(relay.output())
  await (
    await bystanders(url)
  )()
  expect(await (await fetch(url.replace("ws", "http"))).text()).toContain("2000 connections")
})
