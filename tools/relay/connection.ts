import { Duplex } from "node:stream"
import type { WebSocket } from "ws"
import { PacketSplitter } from "../../lib/mqtt-packets"
import type { Limits } from "./limits"

/** WebSocket's codes for closing. */
const AGAINST_POLICY = 1008
const TOO_BIG = 1009
/** Time for a client to read why it is refused. */
const CLOSING_MS = 1000

/**
 * A client's WebSocket as the stream that Aedes takes, held to the limits of size and rate. Unlike
 * the stream of `ws`, it sends a packet's pieces as one message, and never makes the broker wait.
 */
export class Connection extends Duplex {
  /** Returns true for a packet that it has dealt with, which Aedes then does not get. */
  shortcut?: (packet: Uint8Array) => boolean
  private silence?: NodeJS.Timeout
  private readonly splitter: PacketSplitter
  private allowance: number
  private countedAt = performance.now()

  constructor(
    private readonly socket: WebSocket,
    private readonly limits: Limits,
  ) {
    super()
    this.splitter = new PacketSplitter(limits.packetBytes)
    this.allowance = limits.packetsAtOnce
    socket.on("message", (message: Buffer) => this.receive(message))
    for (const event of ["ping", "pong"]) socket.on(event, () => this.allows(1))
    for (const event of ["error", "close"]) socket.on(event, () => this.destroy())
  }

  send(packet: Uint8Array): void {
    this.socket.send(packet)
    if (this.socket.bufferedAmount > this.limits.unreadBytes) this.refuse("too much is unread")
  }

  closeAfterSilence(ms: number): void {
    this.silence = setTimeout(() => this.refuse("it has been silent for too long"), ms)
  }

  refuse(reason: string, code = AGAINST_POLICY): void {
    this.socket.close(code, reason)
    this.destroy()
  }

  override _read(): void {}

  override _writev(pieces: { chunk: Buffer }[], done: () => void): void {
    this.send(Buffer.concat(pieces.map(({ chunk }) => chunk)))
    done()
  }

  override _destroy(_error: Error | null, done: () => void): void {
    clearTimeout(this.silence)
    this.socket.close()
    setTimeout(() => this.socket.terminate(), CLOSING_MS).unref()
    done()
  }

  private receive(message: Buffer): void {
    if (this.destroyed) return
    const packets = this.splitter.take(message)
    if (!packets) return this.refuse(`a packet is over ${this.limits.packetBytes} bytes`, TOO_BIG)
    // An empty message counts too, or there could be any number of them.
    if (!this.allows(message.length ? packets.length : 1)) return
    if (packets.length) this.silence?.refresh()
    for (const packet of packets) if (!this.shortcut?.(packet)) this.push(packet)
  }

  private allows(packets: number): boolean {
    const { packetsASecond, packetsAtOnce } = this.limits
    const now = performance.now()
    const earned = ((now - this.countedAt) * packetsASecond) / 1000
    this.allowance = Math.min(packetsAtOnce, this.allowance + earned) - packets
    this.countedAt = now
    if (this.allowance < 0) this.refuse(`over ${packetsASecond} packets a second`)
    return this.allowance >= 0
  }
}
