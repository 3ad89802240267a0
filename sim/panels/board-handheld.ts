import type { PanelDescription } from "../../lib/board"
import { Handheld, type HandheldOptions } from "../host/handheld"
import { viewOf } from "../../lib/bytes"
import { opsRun } from "../vm/meters"
import { ControllerError } from "./controller"
import { type OledModule, WiredPanel } from "./wired-panel"

export interface BoardHandheldOptions extends HandheldOptions {
  panel: PanelDescription
  oled?: OledModule
}

const MAILBOX_MARK = new Uint8Array(16).fill(0xb7)
const OUTPUT_HIGH = 0x12
const ANALOGUE_IN = 3
const READING_AT = 14
const SPI_WAIT_AT = 13
const RGB565_BY_ROW = 0x10001
/** The firmware sends rows in pairs, from a buffer of 512 pixels, and stops if a pair does not fit. */
const WIDEST_IMAGE = 256
const BITS_REVERSED = 2
const BOOT_LIMIT_MS = 10_000
/** A frame is over when the bus has been quiet for this long. */
const QUIET_MS = 3

/** The ops that src/simulator/bus-shim.ts runs for each message, and a chip does not. */
const SHIM_OPS: Record<string, number> = { pin: 13, spi: 11, image: 24, i2c: 19 }

const reversed = (byte: number): number =>
  parseInt([...byte.toString(2).padStart(8, "0")].reverse().join(""), 2)

/**
 * A board's program, built with the bus shim, on the real VM and wired to a model of its panel.
 * `frame` is what the glass shows. No "frame" or "panel" events are sent.
 */
export class BoardHandheld extends Handheld {
  readonly panel: WiredPanel
  /** What an analogue pin reads, from 0 to 1. */
  analogue = 0
  private shimOps = 0
  private lastByteAt = 0
  private palette: Uint8Array = new Uint8Array()
  private mailbox: Uint8Array | undefined
  private glassChanged = false

  constructor(options: BoardHandheldOptions) {
    super(options)
    this.panel = new WiredPanel(options.panel, options.oled)
    this.on("message", ({ topic, data }) => {
      const [channel, kind, ...numbers] = topic.split("/")
      if (channel === "bus") this.takeBusMessage(kind, numbers.map(Number), data)
    })
    this.on("yielded", () => {
      if (this.glassChanged) this.frame = this.panel.picture
      this.glassChanged = false
    })
  }

  /** Bytes sent to the panel since power-on. */
  get busBytes(): number {
    return this.panel.busBytes
  }

  /** The ops that a chip would have run since power-on: the VM's count, less the shim's share. */
  get ops(): number {
    return opsRun(this.vm) - this.shimOps
  }

  /** Whether the driver has finished sending. */
  get isBusQuiet(): boolean {
    return this.clock.now - this.lastByteAt >= QUIET_MS
  }

  boot(): this {
    const hasPicture = (): boolean => this.isBusQuiet && this.frame.bytes.some((byte) => byte)
    if (!this.clock.run(BOOT_LIMIT_MS, hasPicture)) throw new Error("the panel showed nothing")
    return this
  }

  /** For a host that gives SPI transfers their own time, once the program has started. */
  protected skipSpiWaits(): void {
    ;(this.mailbox ??= this.findMailbox())[SPI_WAIT_AT] = 0
  }

  private takeBusMessage(kind: string, [a, b, c, d]: number[], data: Uint8Array): void {
    this.shimOps += SHIM_OPS[kind] ?? 0
    if (kind === "pin" && b === ANALOGUE_IN) return this.giveReading()
    this.lastByteAt = this.clock.now
    this.glassChanged ||= data.length > 0
    if (kind === "pin") this.panel.setPin(a, b === OUTPUT_HIGH)
    else if (kind === "configure") this.panel.configureSpi(a, b, c, d)
    else if (kind === "spi") this.panel.spiBytes(data)
    else if (kind === "palette") this.palette = data
    else if (kind === "image") this.sendImage(a, b, c, data)
    else if (kind === "i2c") this.transfer(a, data, b)
  }

  private giveReading(): void {
    viewOf((this.mailbox ??= this.findMailbox())).setUint16(
      READING_AT,
      this.analogue * 0xffff,
      true,
    )
  }

  /** Does what the firmware's spiSendImage does. */
  private sendImage(width: number, height: number, flags: number, pixels: Uint8Array): void {
    if (flags === BITS_REVERSED) return this.panel.spiBytes(pixels.map(reversed))
    if (flags !== RGB565_BY_ROW) throw new ControllerError(`flags ${flags} are not modelled`)
    if (width > WIDEST_IMAGE) throw new ControllerError(`an image ${width} wide cannot go by rows`)
    const colours = Array.from({ length: 16 }, (_, index) => {
      const [red, green, blue] = this.palette.subarray(3 * index)
      return ((red >> 3) << 11) | ((green >> 2) << 5) | (blue >> 3)
    })
    const stride = Math.ceil(height / 8) * 4
    const bytes = new Uint8Array(2 * width * height)
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const colour = colours[(pixels[x * stride + (y >> 1)] >> ((y & 1) * 4)) & 15]
        bytes[2 * (y * width + x)] = colour >> 8
        bytes[2 * (y * width + x) + 1] = colour
      }
    }
    this.panel.spiBytes(bytes)
  }

  private transfer(address: number, bytes: Uint8Array, replyLength: number): void {
    if (bytes.length && replyLength) {
      throw new ControllerError(
        "an ESP32 resets the bus between a write and a read in one transfer",
      )
    }
    const mailbox = (this.mailbox ??= this.findMailbox())
    const answered = this.panel.i2cStart(address)
    mailbox[0] = answered ? 0 : 1
    if (!answered) return
    bytes.forEach((byte) => this.panel.i2cWrite(byte))
    for (let at = 1; at <= replyLength; at++) mailbox[at] = this.panel.i2cRead()
  }

  /** The VM never moves an object, so one search is enough. */
  private findMailbox(): Uint8Array {
    const { memory } = this.vm
    const [first] = MAILBOX_MARK
    for (let at = memory.indexOf(first); at >= 0; at = memory.indexOf(first, at + 1)) {
      if (MAILBOX_MARK.every((byte, offset) => memory[at + offset] === byte)) {
        return memory.subarray(at + MAILBOX_MARK.length, at + 2 * MAILBOX_MARK.length)
      }
    }
    throw new Error("the program was built without the bus shim")
  }
}
