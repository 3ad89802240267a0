import { once } from "node:events"
import { describe, expect, it, onTestFinished } from "vitest"
import { WebSocket, WebSocketServer } from "ws"
import { mqtt, RelayClient } from "../../../sim/friend/relay-client"
import { eventually } from "../../support/programs"
import { describeWithMosquitto, mosquitto, ourRelay, proxyTo } from "../../support/relay"

const TOPIC = "pocket-brick/ab"

/** A client on a real socket, whose time passes only when the test says so. */
function clientOf(url: string, topic = TOPIC) {
  let now = 0
  const heard = []
  const client = new RelayClient(url, [topic], {
    WebSocket: WebSocket as never,
    now: () => now,
    onConnected: () => {},
    onMessage: (message) => heard.push(Buffer.from(message).toString()),
  })
  onTestFinished(() => client.disconnect())
  const pass = (ms: number) => ((now += ms), client.tick())
  const becomes = (reach: string) => eventually(() => client.reach).toBe(reach)
  async function echoes(text: string) {
    await becomes("connected")
    client.publish(topic, Buffer.from(text))
    await eventually(() => heard.at(-1)).toBe(text)
  }
  pass(0)
  return { client, heard, pass, becomes, echoes }
}

function worksOn(start) {
  it("connects again after a restart, and says so meanwhile", async () => {
    const relay = await start()
    const { client, pass, becomes, echoes } = clientOf(relay.url)
    expect(client.reach).toBe("connecting")
    await echoes("before")
    await relay.stop()
    await becomes("reconnecting")
    await relay.restart()
    pass(10_000)
    expect(client.reach).toBe("unreachable")
    await echoes("after")
  })

  it("has its last words passed on as it disconnects", async () => {
    const { url } = await start()
    const [leaver, stayer] = [clientOf(url), clientOf(url)]
    for (const { becomes } of [leaver, stayer]) await becomes("connected")
    for (const word of ["good", "bye"]) leaver.client.publish(TOPIC, Buffer.from(word))
    leaver.client.disconnect()
    await eventually(() => stayer.heard).toEqual(["good", "bye"])
  })
}

describeWithMosquitto("on Mosquitto", () => worksOn(mosquitto))
describe("on the relay", () => worksOn(ourRelay))

it("gives up a connection that has fallen silent, and only such a one", async () => {
  const proxy = await proxyTo((await ourRelay()).url)
  const { client, pass, echoes } = clientOf(proxy.url)
  await echoes("first")
  for (const text of ["a minute on", "and another"]) {
    pass(60_000)
    expect(client.reach).toBe("connected")
    await echoes(text)
  }
  proxy.changeNetwork()
  pass(2000)
  pass(5000)
  expect(client.reach).toBe("reconnecting")
  pass(250)
  await echoes("on the new network")
})

it("calls a relay unreachable that is not there, is full, or refuses its topics", async () => {
  const gone = await ourRelay()
  gone.stop()
  await clientOf(gone.url).becomes("unreachable")
  await clientOf((await ourRelay({ connections: 0 })).url).becomes("unreachable")
  await clientOf((await ourRelay()).url, "#").becomes("unreachable")
})

it("logs in with the address's user, takes packets in pieces, and outlives nonsense", async () => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 })
  onTestFinished(() => server.close())
  await once(server, "listening")
  const { heard, becomes } = clientOf(`ws://ann:a%40b@127.0.0.1:${server.address()["port"]}/`)
  const [socket] = await once(server, "connection")
  expect(String((await once(socket, "message"))[0])).toMatch(/ann..a@b$/s)
  const publish = (payload) => mqtt.encode_pkt("publish", { topic: TOPIC, payload })
  const accepted = Buffer.from("20020000" + "9003000100", "hex")
  for (const byte of [...accepted, ...publish("x".repeat(200))]) socket.send(Uint8Array.of(byte))
  socket.send(publish("short"))
  await eventually(() => heard).toEqual(["x".repeat(200), "short"])
  socket.send(Buffer.from("3000", "hex"))
  await becomes("reconnecting")
})
