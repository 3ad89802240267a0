import { toHex, viewOf, words } from "../bytes"
import {
  ACKNOWLEDGE_FLAG,
  BROADCAST_FLAG,
  checksumOf,
  type Packet,
  packetsOf,
  toFrame,
} from "../jacdac"
import { Unwrapper, wrapFrame } from "./framing"
import { type Port, Unplugged } from "./port"

/** One service of one device. */
export type Address = Pick<Packet, "device" | "serviceIndex">

interface Asking {
  payload?: Uint8Array
  /** Tells the reply from others to the same command. */
  accepts?: (reply: Uint8Array) => boolean
  patienceMs?: number
}

const USB_BRIDGE_CLASS = 0x18f61a4a
const ENABLE_PACKETS = 0x81
const ANNOUNCE = 0
const BROADCAST_INDEX = 0x3d
const ACKNOWLEDGEMENT_INDEX = 0x3f
const NOTHING: Uint8Array = new Uint8Array()

const READ_MS = 50
/** Devices announce themselves twice a second. */
const ROLL_CALL_MS = 600
const SILENCE_MS = 2 * ROLL_CALL_MS
/** A compaction of the store holds up the firmware for as long as it takes to erase two pages. */
const PATIENCE_MS = 2000
const TRIES = 4

/** Jacdac over a serial port: commands, their replies, and the log that comes between them. */
export class Bus {
  /** Lines of the log that nobody has taken yet. */
  readonly lines: string[] = []
  /** The classes of each device's services, by their index. */
  readonly devices = new Map<string, number[]>()
  private readonly listeners = new Set<(report: Packet) => void>()
  private readonly unwrapper = new Unwrapper(
    (frame) => packetsOf(frame).forEach((packet) => this.take(packet)),
    (line) => this.lines.push(line),
  )
  private reading: Promise<void> | undefined
  /** When the start command is next due, unless the board is heard from before. */
  private startAt = -Infinity

  constructor(readonly port: Port) {}

  /** Waits until every device has had its turn to announce itself. */
  async callRoll(): Promise<void> {
    await this.waitUntil(() => false, ROLL_CALL_MS)
  }

  /** Returns the frame's checksum. */
  send(address: Address, command: number, payload = NOTHING, flags = 0): number {
    const frame = toFrame({ ...address, isCommand: true, command, payload }, flags)
    this.port.write(wrapFrame(frame))
    return checksumOf(frame)
  }

  /** Sends a command until it is acknowledged, which the firmware does before it obeys. */
  async tell(address: Address, command: number, payload = NOTHING): Promise<void> {
    let checksum: number
    await this.exchange(
      () => (checksum = this.send(address, command, payload, ACKNOWLEDGE_FLAG)),
      (report) =>
        report.device === address.device &&
        report.serviceIndex === ACKNOWLEDGEMENT_INDEX &&
        report.command === checksum,
    )
  }

  /** Sends a command until it is answered. */
  ask(address: Address, command: number, asking: Asking = {}): Promise<Uint8Array> {
    const { payload, accepts = () => true, patienceMs } = asking
    return this.exchange(
      () => this.send(address, command, payload),
      (report) =>
        report.device === address.device &&
        report.serviceIndex === address.serviceIndex &&
        report.command === command &&
        accepts(report.payload),
      patienceMs,
    )
  }

  /** Takes in what the port has. Several callers may wait at once. */
  listen(): Promise<void> {
    if (this.port.now >= this.startAt) this.sendStart()
    return (this.reading ??= this.port
      .read(READ_MS)
      .then((bytes) => this.unwrapper.push(bytes))
      .finally(() => (this.reading = undefined)))
  }

  /**
   * The firmware sends nothing until it has had this command. A classic ESP32's port stays open while
   * the chip restarts and forgets it, so it is repeated whenever the board falls silent.
   */
  private sendStart(): void {
    const everyBridge = toHex(words(USB_BRIDGE_CLASS, 0xaaaaaaaa))
    const address = { device: everyBridge, serviceIndex: BROADCAST_INDEX }
    this.send(address, ENABLE_PACKETS, NOTHING, BROADCAST_FLAG)
    this.startAt = this.port.now + ROLL_CALL_MS
  }

  private async exchange(
    send: () => void,
    isReply: (report: Packet) => boolean,
    patienceMs = PATIENCE_MS,
  ): Promise<Uint8Array> {
    let reply: Packet | undefined
    const listener = (report: Packet): void => {
      if (isReply(report)) reply ??= report
    }
    this.listeners.add(listener)
    try {
      for (let tries = 0; tries < TRIES && !reply; tries++) {
        send()
        await this.waitUntil(() => !!reply, patienceMs)
      }
    } finally {
      this.listeners.delete(listener)
    }
    if (!reply) throw new Unplugged()
    return reply.payload
  }

  async waitUntil(isDone: () => boolean, ms: number): Promise<void> {
    const end = this.port.now + ms
    while (!isDone() && this.port.now < end) await this.listen()
  }

  private take(packet: Packet): void {
    const { isCommand, device, serviceIndex, command, payload } = packet
    this.startAt = this.port.now + SILENCE_MS
    if (isCommand) return
    if (serviceIndex === 0 && command === ANNOUNCE) {
      const classAt = (_: unknown, index: number): number =>
        viewOf(payload).getUint32(4 * index, true)
      this.devices.set(device, Array.from({ length: payload.length >> 2 }, classAt))
    }
    this.listeners.forEach((listener) => listener(packet))
  }
}
