import type { Limits } from "./limits"

export interface Subscriber {
  send(packet: Uint8Array): void
}

/** PUBLISH, at most once and not retained. */
const PLAIN_PUBLISH = 0x30
const MORE_DIGITS = 0x80

/** Who listens to which topic, within the limits. With no wildcards, a topic is just a name. */
export class Subscriptions {
  private readonly subscribers = new Map<string, Set<Subscriber>>()
  private readonly topics = new WeakMap<Subscriber, Set<string>>()

  constructor(private readonly limits: Limits) {}

  /** Topics that start with $ are the broker's own, and tell of other clients. */
  allows(topic: string): boolean {
    return Buffer.byteLength(topic) <= this.limits.topicBytes && !/^\$|[+#]/.test(topic)
  }

  /** Returns whether it is granted. */
  add(subscriber: Subscriber, topic: string): boolean {
    const { topicsAConnection, connectionsATopic } = this.limits
    const topics = this.topics.get(subscriber) ?? new Set()
    const subscribers = this.subscribers.get(topic) ?? new Set()
    if (topics.has(topic)) return true
    const hasRoom = topics.size < topicsAConnection && subscribers.size < connectionsATopic
    if (!hasRoom || !this.allows(topic)) return false
    this.topics.set(subscriber, topics.add(topic))
    this.subscribers.set(topic, subscribers.add(subscriber))
    return true
  }

  /** From these topics, or else from all. */
  remove(subscriber: Subscriber, topics?: Iterable<string>): void {
    for (const topic of topics ?? this.topics.get(subscriber) ?? []) {
      const subscribers = this.subscribers.get(topic)
      this.topics.get(subscriber)?.delete(topic)
      if (subscribers?.delete(subscriber) && !subscribers.size) this.subscribers.delete(topic)
    }
  }

  /**
   * A plain PUBLISH leaves a broker as the same bytes that came, so this sends it straight on. Aedes
   * would take it apart, copy it and queue it, at several times the cost. Returns false for any
   * other packet, and if nobody listens.
   */
  forward(packet: Uint8Array): boolean {
    if (packet[0] !== PLAIN_PUBLISH) return false
    let at = 1
    while (packet[at++] >= MORE_DIGITS);
    const length = (packet[at++] << 8) | packet[at++]
    if (at + length > packet.length) return false
    const topic = Buffer.from(packet.buffer, packet.byteOffset + at, length).toString()
    const subscribers = this.subscribers.get(topic)
    for (const subscriber of subscribers ?? []) subscriber.send(packet)
    return subscribers !== undefined
  }
}
