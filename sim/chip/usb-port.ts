import { USBCDC } from "rp2040js"
import { concatBytes } from "../../lib/bytes"
import { type Port, Unplugged } from "../../lib/usb/port"
import type { Chip } from "./chip"

const STEP_MS = 0.25
/** The Cortex-M0+ register, and its bit, by which the firmware restarts the chip. */
const RESET_REGISTER = 0xd0c
const RESET_REQUEST = 4

/** The emulated Pico's serial port. Plug it in before the chip first runs; reading runs the chip. */
export class ChipPort implements Port {
  /** rp2040js cannot restart. When the firmware asks to, the port goes: power-cycle the chip. */
  hasRestarted = false
  private readonly cdc: USBCDC
  private readonly arrived: Uint8Array[] = []
  private readonly unsent: number[] = []

  constructor(readonly chip: Chip) {
    const { ppb, usbCtrl } = chip.mcu
    this.cdc = new USBCDC(usbCtrl)
    this.cdc.onSerialData = (bytes) => this.arrived.push(bytes.slice())
    const write = ppb.writeUint32.bind(ppb)
    ppb.writeUint32 = (offset, value) => {
      if (offset === RESET_REGISTER && value & RESET_REQUEST) this.hasRestarted = true
      else write(offset, value)
    }
  }

  get now(): number {
    return this.chip.now
  }

  write(bytes: Uint8Array): void {
    this.unsent.push(...bytes)
    this.send()
  }

  async read(ms: number): Promise<Uint8Array> {
    for (const end = this.now + ms; !this.arrived.length && this.now < end; this.send()) {
      if (this.hasRestarted) throw new Unplugged()
      this.chip.run(STEP_MS)
    }
    return concatBytes(...this.arrived.splice(0))
  }

  async close(): Promise<void> {}

  /** `sendSerialByte` sends a packet at once, so all but the last byte are queued behind its back. */
  private send(): void {
    const { txFIFO } = this.cdc
    const bytes = this.unsent.splice(0, txFIFO.size - txFIFO.itemCount)
    const last = bytes.pop()
    for (const byte of bytes) txFIFO.push(byte)
    if (last !== undefined) this.cdc.sendSerialByte(last)
  }
}
