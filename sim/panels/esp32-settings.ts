import { cString, viewOf } from "../../lib/bytes"
import { quote } from "../../lib/errors"
import { type Packet, packetsOf } from "../../lib/jacdac"

const ANNOUNCE = 0
const SETTINGS = { class: 0x1107dc4a, set: 0x81, delete: 0x84 }

/**
 * Watches a VM's settings service, and aborts where the ESP32 firmware does and the VM does not: at
 * an empty value, for which it hands ESP-IDF a null pointer. `delete` writes an empty value too.
 */
export class Esp32Settings {
  private address: Pick<Packet, "device" | "serviceIndex"> | undefined

  /** The chip announces its services, and its program's commands come back to them. */
  takeSent(frame: Uint8Array): void {
    for (const { isCommand, device, serviceIndex, command, payload } of packetsOf(frame)) {
      if (isCommand || serviceIndex !== 0 || command !== ANNOUNCE) continue
      for (let at = 4; at < payload.length; at += 4) {
        if (viewOf(payload).getUint32(at, true) !== SETTINGS.class) continue
        this.address = { device, serviceIndex: at / 4 }
      }
    }
    this.takeReceived(frame)
  }

  takeReceived(frame: Uint8Array): void {
    for (const { isCommand, device, serviceIndex, command, payload } of packetsOf(frame)) {
      if (!isCommand || device !== this.address?.device) continue
      if (serviceIndex !== this.address.serviceIndex) continue
      const hasValue = payload.subarray(0, -1).includes(0)
      if (command === SETTINGS.delete || (command === SETTINGS.set && !hasValue)) {
        const key = cString(Uint8Array.of(...payload, 0), 0)
        throw new Error(`the ESP32 firmware aborted at an empty value for ${quote(key)}`)
      }
    }
  }
}
