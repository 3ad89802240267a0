// Lets a board's own entry point and drivers run on the desktop's VM, which has no pins or buses.
// Each native that is missing becomes a message to sim/panels/board-handheld.ts.
import * as ds from "@devicescript/core"
import { Image } from "@devicescript/graphics"

const MAILBOX_MARK = 0xb7
const MARK_BYTES = 16
/** The last two bytes hold what an analogue pin reads. */
const READING_AT = 2 * MARK_BYTES - 2
/** The milliseconds that an SPI transfer waits. A host that times the transfer itself sets 0. */
const SPI_WAIT_AT = READING_AT - 1

/** The host finds this by its mark, and leaves an I2C transfer's status and reply after it. */
const mailbox = Buffer.alloc(2 * MARK_BYTES)
mailbox.fillAt(0, MARK_BYTES, MAILBOX_MARK)
mailbox[SPI_WAIT_AT] = 1

type Natives = Record<string, unknown> & {
  _allocRole(serviceClass: number, name: string): ds.Role
}
const natives = ds as unknown as Natives

/** The board's gamepad and buzzer are in its firmware. Here they are the host's, on the bus. */
const allocateRole = natives._allocRole
natives._allocRole = (serviceClass: number, name: string): ds.Role =>
  allocateRole(
    serviceClass,
    name?.startsWith("gamepad_") || name?.startsWith("buzzer_")
      ? name.slice(0, name.indexOf("_"))
      : name,
  )

// The stock drivers send nothing in a simulator.
natives["isSimulator"] = (): boolean => false

natives["gpio"] = (pin: number): object => {
  const topic = `bus/pin/${pin}/`
  const self = { value: 0, setMode }
  async function setMode(mode: ds.GPIOMode): Promise<void> {
    await ds._twinMessage(topic + mode, "")
    if (mode === ds.GPIOMode.AnalogIn) self.value = mailbox.getAt(READING_AT, "u16") / 0x10000
  }
  return self
}

natives["spiConfigure"] = async (
  _miso: number,
  mosi: number,
  sck: number,
  mode: number,
  hz: number,
): Promise<void> => {
  await ds._twinMessage(`bus/configure/${sck}/${mosi}/${mode}/${hz}`, "")
}

// As on a chip, SPI yields to the firmware and I2C does not.

natives["spiXfer"] = async (bytes: Buffer): Promise<void> => {
  await ds._twinMessage("bus/spi", bytes)
  await ds.sleep(mailbox[SPI_WAIT_AT])
}

natives["spiSendImage"] = async (image: Image, palette: Buffer, flags: number): Promise<void> => {
  await ds._twinMessage("bus/palette", palette)
  await ds._twinMessage(`bus/image/${image.width}/${image.height}/${flags}`, image.buffer)
  await ds.sleep(mailbox[SPI_WAIT_AT])
}

natives["_i2cTransaction"] = async (
  address: number,
  bytes: Buffer,
  reply?: Buffer,
): Promise<number> => {
  await ds._twinMessage(`bus/i2c/${address}/${reply ? reply.length : 0}`, bytes)
  if (reply) reply.blitAt(0, mailbox, MARK_BYTES + 1, reply.length)
  return mailbox[MARK_BYTES]
}
