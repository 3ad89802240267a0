/** What the relay allows. docs/relay.md states these, and mosquitto.conf repeats those that it can. */
export const LIMITS = {
  /** A whole MQTT packet. A page's largest is under 350 bytes. */
  packetBytes: 1024,
  /** From one connection. A page sends at most half as many. */
  packetsASecond: 100,
  /** A network that has stalled delivers several seconds' worth at once. */
  packetsAtOnce: 500,
  connections: 2000,
  /** 127.0.0.1 and ::1 are exempt, because behind a proxy everyone comes from there. */
  connectionsAnAddress: 100,
  topicBytes: 128,
  topicsAConnection: 8,
  connectionsATopic: 16,
  /** What may wait for a connection that does not read. */
  unreadBytes: 64 * 1024,
  secondsToConnect: 10,
  keepAliveSeconds: 300,
}

export type Limits = typeof LIMITS

export function describeLimits(limits: Limits): string {
  return (
    `Limits: ${limits.connections} connections, ${limits.connectionsAnAddress} from one address. ` +
    `For each: ${limits.packetsASecond} messages a second, of ${limits.packetBytes} bytes, ` +
    `and ${limits.topicsAConnection} topics. No wildcards, and no retained messages.`
  )
}
