/// <reference types="w3c-web-serial" />
import { UserError } from "../lib/errors"
import { BAUD_RATE, LivePort, type Port, USB_VENDORS } from "../lib/usb/port"

/** Room for the log's backlog, and for what comes while the page is busy. */
const BUFFER_SIZE = 65_536

export const WILL_NOT_OPEN =
  "the board's port does not open. Close any program or tab that is using it. " +
  "On Linux, join the group dialout and log in again."

/** Has the browser ask which port. It must follow a click. */
export function askForPort(): Promise<SerialPort> {
  const filters = USB_VENDORS.map((usbVendorId) => ({ usbVendorId }))
  return navigator.serial.requestPort({ filters }).catch((error: DOMException) => {
    throw new UserError(
      error.name === "NotFoundError"
        ? "no board was chosen. If none was listed, plug it in with another USB cable: some only charge."
        : "this browser does not let the page use USB. Allow serial ports in the site's settings.",
    )
  })
}

export async function openPort(serial: SerialPort): Promise<Port> {
  await serial.open({ baudRate: BAUD_RATE, bufferSize: BUFFER_SIZE }).catch(() => {
    throw new UserError(WILL_NOT_OPEN)
  })
  const writer = serial.writable?.getWriter()
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined
  let isOpen = true
  const port: LivePort = new LivePort(
    {
      write: (bytes) => void writer?.write(bytes).catch(() => port.lose()),
      close: async () => {
        isOpen = false
        // Each of these fails on a port that has gone, which is as good as closed.
        await Promise.allSettled([reader?.cancel(), writer?.abort(), reading])
        writer?.releaseLock()
        // Windows would lower DTR before RTS, which resets an ESP32.
        await serial.setSignals({ requestToSend: false }).catch(() => {})
        await serial.setSignals({ dataTerminalReady: false }).catch(() => {})
        await serial.close().catch(() => {})
      },
    },
    serial.getInfo().usbVendorId,
  )

  /** After noise on the line the port has a new stream; once it has gone, it has none. */
  async function read(): Promise<void> {
    while (isOpen && serial.readable) {
      reader = serial.readable.getReader()
      try {
        for (let next; !(next = await reader.read()).done;) port.receive(next.value)
        isOpen = false
      } catch {
        // The loop tells noise from a port that has gone.
      }
      reader.releaseLock()
    }
    port.lose()
  }
  const reading = read()
  return port
}
