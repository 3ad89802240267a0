import { concatBytes, fromHex, viewOf } from "../../lib/bytes"
import type { Handheld } from "../host/handheld"
import { type Packet, packetsOf, toFrame } from "../../lib/jacdac"

const SERVICE_CLASS = 0x155b5b40
const OUR_DEVICE = "deb0deb0deb0deb0"
const NOTHING = new Uint8Array()

const EVENT = 0x8000
const PIPE_INDEX = 0x3e
const ACK_INDEX = 0x3f
const PIPE_CLOSED = 0x20
/** Our device, then port 1. */
const PIPE_ADDRESS = concatBytes(fromHex(OUR_DEVICE), Uint8Array.of(1, 0, 0, 0))

interface Heard {
  packet: Packet
  /** Of its frame. */
  crc: number
}

/** The VM's own debugger, which is a Jacdac service. Talking to it takes none of the clock's time. */
export class DebugService {
  private readonly address: { device: string; serviceIndex: number }
  private heard: Heard[] = []
  private isListening = false
  private lastEvent = 0

  /** The service has one event: the program has been suspended. */
  constructor(
    private readonly handheld: Handheld,
    private readonly onSuspended: (payload: Uint8Array) => void,
  ) {
    handheld.on("jacdac", (frame) => this.take(frame))
    // The first thing that a VM does is to announce its services.
    const [{ packet }] = this.exchange().filter(
      ({ packet }) => packet.serviceIndex === 0 && packet.command === 0,
    )
    const classes = new Uint32Array(packet.payload.buffer)
    this.address = { device: packet.device, serviceIndex: classes.indexOf(SERVICE_CLASS) }
  }

  send(command: number, payload: Uint8Array = NOTHING): void {
    this.exchange({ ...this.address, isCommand: true, command, payload })
  }

  /** For the commands that answer through a pipe, whose every frame waits to be acknowledged. */
  read(command: number, request: Uint8Array): Uint8Array[] {
    const items: Uint8Array[] = []
    const payload = concatBytes(PIPE_ADDRESS, request)
    let next: Packet = { ...this.address, isCommand: true, command, payload }
    for (;;) {
      const piped = this.exchange(next).filter(({ packet }) => packet.serviceIndex === PIPE_INDEX)
      if (!piped.length) throw new Error("the VM's debugger did not answer")
      next = {
        device: OUR_DEVICE,
        isCommand: false,
        serviceIndex: ACK_INDEX,
        command: piped[0].crc,
        payload: NOTHING,
      }
      for (const { packet } of piped) {
        if (packet.command & PIPE_CLOSED) {
          this.exchange(next)
          return items
        }
        items.push(packet.payload)
      }
    }
  }

  private exchange(packet?: Packet): Heard[] {
    const { vm, clock } = this.handheld
    this.heard = []
    this.isListening = true
    if (packet) vm.receive(toFrame(packet))
    do vm.wake()
    while (vm.wakeAt <= clock.now)
    this.isListening = false
    return this.heard
  }

  private take(frame: Uint8Array): void {
    for (const packet of packetsOf(frame)) {
      if (this.isListening) this.heard.push({ packet, crc: viewOf(frame).getUint16(0, true) })
      if (packet.isCommand || packet.serviceIndex >= PIPE_INDEX || !(packet.command & EVENT))
        continue
      // Each event comes three times with one number, and the copies may follow a later event.
      const number = (packet.command >> 8) & 0x7f
      const ahead = (number - this.lastEvent) & 0x7f
      if (ahead === 0 || ahead > 0x40) continue
      this.lastEvent = number
      if (packet.serviceIndex === this.address?.serviceIndex) this.onSuspended(packet.payload)
    }
  }
}
