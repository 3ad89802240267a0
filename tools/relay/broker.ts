import { Aedes, type Client } from "aedes"
import type { Connection } from "./connection"
import type { Limits } from "./limits"
import { Subscriptions } from "./subscriptions"

/** MQTT lets a client be silent for this many times the interval that it has named. */
const KEEP_ALIVE_GRACE = 1.5

const connectionOf = ({ conn }: Client): Connection => conn as Connection

/** An MQTT broker that keeps nothing, and lets nobody listen to a topic that they cannot name. */
export async function createBroker(limits: Limits): Promise<Aedes> {
  const subscriptions = new Subscriptions(limits)
  const broker = await Aedes.createBroker({
    // No connection makes the broker wait, so it needs no queue.
    concurrency: 0,
    connectTimeout: 1000 * limits.secondsToConnect,
    maxInflightInbound: limits.packetsASecond,
    preConnect(client, packet, done) {
      const connection = connectionOf(client)
      const seconds = Math.min(packet.keepalive || Infinity, limits.keepAliveSeconds)
      connection.closeAfterSilence(1000 * seconds * KEEP_ALIVE_GRACE)
      connection.once("close", () => subscriptions.remove(connection))
      // Aedes does not see what is forwarded, so it would take a busy client for a silent one.
      packet.keepalive = 0
      // A session that outlasted its connection would have messages stored for it.
      packet.clean = true
      done(null, true)
    },
    authorizeSubscribe(client, subscription, done) {
      const connection = connectionOf(client)
      const isGranted = !connection.destroyed && subscriptions.add(connection, subscription.topic)
      done(null, isGranted ? subscription : null)
    },
    authorizePublish(client, { topic, retain }, done) {
      if (!retain && subscriptions.allows(topic)) return done()
      const reason = retain ? "retained messages are refused" : "that topic is refused"
      if (client) connectionOf(client).refuse(reason)
      done(new Error(reason))
    },
  })
  return broker
    .on("client", (client) => {
      connectionOf(client).shortcut = (packet) => subscriptions.forward(packet)
    })
    .on("unsubscribe", (topics, client) => subscriptions.remove(connectionOf(client), topics))
}
