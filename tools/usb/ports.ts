import { promisify } from "node:util"
import { SerialPort } from "serialport"
import { quote, UserError } from "../../lib/errors"
import { NOT_OPEN_TO_YOU } from "../../lib/usb/advice"
import { connect, type UsbBoard } from "../../lib/usb/board"
import { BAUD_RATE, LivePort, type Port, USB_VENDORS } from "../../lib/usb/port"

/** No port is there, which waiting or plugging in may cure. */
export class NoBoard extends UserError {}

const PLUG_IN = "Plug it in with a data cable, without holding BOOTSEL or BOOT"

/** The port that was named, or else the only one from these makers. */
export async function findPort(named?: string, vendors = USB_VENDORS): Promise<string> {
  if (named === "") throw new UserError("--port is empty. Give it a value, or leave it out.")
  if (named) return named
  const all = await SerialPort.list().catch(() => {
    throw new NoBoard("this system's serial ports cannot be listed. Name the board's with --port.")
  })
  const paths = all
    .filter(({ vendorId }) => vendors.includes(parseInt(vendorId ?? "", 16)))
    .map(({ path }) => path)
  if (paths.length === 1) return paths[0]
  if (!paths.length)
    throw new NoBoard(`no board is plugged in. ${PLUG_IN}; or name it with --port.`)
  throw new UserError(
    `there are boards at ${paths.map(quote).join(" and ")}. Choose one with --port.`,
  )
}

export async function openPort(path: string): Promise<Port> {
  const vendor = await vendorAt(path)
  const serial = new SerialPort({ path, baudRate: BAUD_RATE, autoOpen: false })
  await promisify(serial.open.bind(serial))().catch((error: Error) => {
    throw whyNotOpen(path, error.message)
  })
  const port = new LivePort(
    { write: (bytes) => serial.write(bytes), close: () => close(serial) },
    vendor,
  )
  serial.on("data", (bytes: Uint8Array) => port.receive(bytes))
  for (const event of ["error", "close", "end"]) serial.on(event, () => port.lose())
  // A Pico or an ESP32-S3 is silent until these are raised. A port without such lines needs none.
  serial.set({ dtr: true, rts: true }, () => {})
  return port
}

/** The maker only sharpens a message, so a port that is not listed does without. */
async function vendorAt(path: string): Promise<number | undefined> {
  const all = await SerialPort.list().catch(() => [])
  return parseInt(all.find((port) => port.path === path)?.vendorId ?? "", 16) || undefined
}

/** Windows would lower DTR before RTS, which resets an ESP32. Each step fails on a port that has gone. */
async function close(serial: SerialPort): Promise<void> {
  await new Promise((done) => serial.set({ dtr: true, rts: false }, done))
  await new Promise((done) => serial.set({ dtr: false, rts: false }, done))
  await new Promise((done) => serial.close(done))
}

/** serialport gives no codes, only each system's words. */
function whyNotOpen(path: string, message: string): UserError {
  const name = quote(path)
  if (/no such (file|device)|file not found/i.test(message)) {
    return new NoBoard(`there is no board at ${name}. ${PLUG_IN}, and check the port's name.`)
  }
  // Windows says "Access denied" of a port that is in use.
  if (/busy|cannot lock|access denied/i.test(message)) {
    return new UserError(`${name} is busy. Close the program or browser tab that has it open.`)
  }
  if (/permission denied|not permitted/i.test(message)) {
    return new UserError(`${name} ${NOT_OPEN_TO_YOU}`)
  }
  return new UserError(`${name} does not open as a serial port: ${message}. Check --port.`)
}

/** Connects to the board on a port, and closes the port afterwards. */
export async function withBoard<Result>(
  path: string,
  work: (board: UsbBoard) => Promise<Result>,
): Promise<Result> {
  const port = await openPort(path)
  try {
    return await work(await connect(port))
  } finally {
    await port.close()
  }
}
