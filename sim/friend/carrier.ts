import { words } from "../../lib/bytes"
import { packetsOf, toFrame } from "../../lib/jacdac"
import type { Sleeper } from "../host/clock"
import type { Handheld } from "../host/handheld"

/** From services/link-cable.md. */
const LINK_CABLE = 0x1b71c6a4
const TELL = 0x80
/** The most that one Jacdac packet holds. */
export const MAX_TELL_BYTES = 236

const DEVICE = "e00000b71cb71cb7"
const SERVICE_INDEX = 1
const ANNOUNCE = 0
const ANNOUNCE_MS = 500
const STEADY = 15
/** Each message holds its sender's whole state, so after a stall only the latest are of use. */
const MAX_WAITING = 8
/** However fast a friend sends, the handheld has time for its player. */
const DELIVERY_MS = 4

/**
 * Stands on a handheld's cable in the place of a second handheld, and passes on the payloads of
 * `tell` alone. No frame comes from outside, so nothing outside can address another service.
 */
export class Carrier implements Sleeper {
  wakeAt: number
  private isPlugged = true
  /** The handheld's own link service, once it has announced it. */
  private service?: { device: string; serviceIndex: number }
  private readonly waiting: Uint8Array[] = []
  private announcements = 0
  private announceAt: number
  private deliverAt = 0

  constructor(
    private readonly handheld: Handheld,
    private readonly onTell: (payload: Uint8Array) => void,
  ) {
    this.wakeAt = this.announceAt = handheld.clock.now
    handheld.on("jacdac", (frame) => this.isPlugged && this.hear(frame))
    handheld.clock.add(this)
  }

  deliver(payload: Uint8Array): void {
    if (payload.length > MAX_TELL_BYTES) return
    if (this.waiting.push(payload) > MAX_WAITING) this.waiting.shift()
    this.wakeAt = Math.min(this.wakeAt, this.deliverAt)
  }

  unplug(): void {
    this.isPlugged = false
    this.handheld.clock.remove(this)
  }

  wake(): void {
    const { now } = this.handheld.clock
    if (now >= this.announceAt) {
      this.announceAt = now + ANNOUNCE_MS
      this.announce()
    }
    const payload = now >= this.deliverAt && this.waiting.shift()
    if (payload && this.service) {
      this.deliverAt = now + DELIVERY_MS
      this.handheld.vm.receive(
        toFrame({ ...this.service, isCommand: true, command: TELL, payload }),
      )
    }
    this.wakeAt = Math.min(this.announceAt, this.waiting.length ? this.deliverAt : Infinity)
  }

  private announce(): void {
    this.announcements = Math.min(STEADY, this.announcements + 1)
    const payload = words(this.announcements, LINK_CABLE)
    this.handheld.vm.receive(
      toFrame({ device: DEVICE, isCommand: false, serviceIndex: 0, command: ANNOUNCE, payload }),
    )
  }

  private hear(frame: Uint8Array): void {
    for (const { device, isCommand, serviceIndex, command, payload } of packetsOf(frame)) {
      if (isCommand) {
        if (device === DEVICE && serviceIndex === SERVICE_INDEX && command === TELL)
          this.onTell(payload)
      } else if (serviceIndex === 0 && command === ANNOUNCE) {
        // After a word of flags comes the class of each service, from index 1 on.
        const index = new Uint32Array(payload.buffer, 0, payload.length >> 2).indexOf(LINK_CABLE, 1)
        if (index > 0) this.service = { device, serviceIndex: index }
      }
    }
  }
}
