import { xchacha20poly1305 } from "@noble/ciphers/chacha.js"
import { hkdf } from "@noble/hashes/hkdf"
import { sha256 } from "@noble/hashes/sha2"
import { concatBytes, fromHex, randomHex, toHex, viewOf } from "../../lib/bytes"

// A message is its nonce, and then what is sealed:
//
//     sender (16)  count (8)  |  receiver (16)  content  tag (16)
//
// Sender and receiver are visits: a page takes a new random id whenever it opens a link.

const VISIT_BYTES = 16
const NONCE_BYTES = 24
const KEY_BYTES = 32
const TAG_BYTES = 16
const EVERYONE = "00".repeat(VISIT_BYTES)

/** How much longer a message is than its content. */
export const SEALING_BYTES = NONCE_BYTES + VISIT_BYTES + TAG_BYTES

export interface Sealed {
  topic: string
  message: Uint8Array
}

export interface Opened {
  from: string
  /** Whether it names this visit. If not, it is for everyone, and may be older than this visit. */
  isFresh: boolean
  content: Uint8Array
}

/** One visit's end of a link. It opens only what another holder of the secret sent, and only once. */
export class SealedChannel {
  readonly visit = randomHex(VISIT_BYTES)
  /** Where everyone who has the link listens. It does not give the secret away. */
  readonly commonTopic: string
  private readonly key: Uint8Array
  private count = 0n
  private readonly latestCounts = new Map<string, bigint>()

  constructor(secret: Uint8Array) {
    const derive = (use: string, bytes: number): Uint8Array =>
      hkdf(sha256, secret, undefined, `pocket-brick 1 ${use}`, bytes)
    this.commonTopic = topicOf(toHex(derive("topic", VISIT_BYTES)))
    this.key = derive("key", KEY_BYTES)
  }

  /** With a topic for each visit, a broker does not send a page's own moves back to it. */
  get topics(): string[] {
    return [this.commonTopic, topicOf(this.visit)]
  }

  seal(content: Uint8Array, to = EVERYONE): Sealed {
    const nonce = new Uint8Array(NONCE_BYTES)
    nonce.set(fromHex(this.visit))
    viewOf(nonce).setBigUint64(VISIT_BYTES, ++this.count)
    const sealed = xchacha20poly1305(this.key, nonce).encrypt(concatBytes(fromHex(to), content))
    const topic = to === EVERYONE ? this.commonTopic : topicOf(to)
    return { topic, message: concatBytes(nonce, sealed) }
  }

  open(message: Uint8Array): Opened | undefined {
    if (message.length < SEALING_BYTES) return undefined
    const from = toHex(message.subarray(0, VISIT_BYTES))
    const count = viewOf(message).getBigUint64(VISIT_BYTES)
    if (from === this.visit || count <= (this.latestCounts.get(from) ?? 0n)) return undefined
    const plain = this.decrypt(message)
    const to = plain && toHex(plain.subarray(0, VISIT_BYTES))
    if (!plain || (to !== this.visit && to !== EVERYONE)) return undefined
    this.latestCounts.set(from, count)
    return { from, isFresh: to === this.visit, content: plain.subarray(VISIT_BYTES) }
  }

  private decrypt(message: Uint8Array): Uint8Array | undefined {
    const nonce = Uint8Array.from(message.subarray(0, NONCE_BYTES))
    try {
      return xchacha20poly1305(this.key, nonce).decrypt(message.subarray(NONCE_BYTES))
    } catch {
      return undefined
    }
  }
}

function topicOf(name: string): string {
  return `pocket-brick/${name}`
}
