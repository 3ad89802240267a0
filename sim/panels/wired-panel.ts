import { backlightOf, type PanelDescription } from "../../lib/board"
import type { Frame } from "../host/frame"
import {
  type Controller,
  ControllerError,
  type I2cController,
  pictureOn,
  type SpiController,
} from "./controller"
import type { Oled } from "./oled"
import { Pcd8544 } from "./pcd8544"
import { Sh1106 } from "./sh1106"
import { Ssd1306, Ssd1309 } from "./ssd1306"
import { St7789 } from "./st7789"

const OLEDS = { ssd1306: Ssd1306, ssd1309: Ssd1309, sh1106: Sh1106 }
const CHARGE_PUMP = 0x8d
const USUAL_ADDRESS = 0x3c

/** Which of the modules that are sold as the same OLED is plugged in. */
export interface OledModule {
  controller: keyof typeof OLEDS
  /** On I2C. */
  address?: number
}

/** A controller model at the end of a board's wires, for the VM and the chip emulator alike. */
export class WiredPanel {
  readonly controller: Controller
  /** Bytes that have crossed the bus, I2C addresses included. */
  busBytes = 0
  /** The SPI clock that the driver asked for. */
  spiHz = 0
  private readonly spi?: SpiController
  private readonly i2c?: I2cController
  private readonly levels = new Map<number, boolean>()

  constructor(
    readonly wiring: PanelDescription,
    readonly oled: OledModule = {
      controller: ("controller" in wiring && wiring.controller) || "ssd1306",
    },
  ) {
    const isUpsideDown = wiring.rotation === 180
    if (wiring.kind === "st7789") this.controller = this.spi = new St7789(wiring)
    else if (wiring.kind === "pcd8544") this.controller = this.spi = new Pcd8544(isUpsideDown)
    else {
      const module: Oled = (this.controller = new OLEDS[oled.controller]())
      module.isUpsideDown = isUpsideDown
      if (wiring.kind === "oled") this.i2c = module
      else this.spi = module
      // On SPI, a driver that has not been told the controller takes it for an SSD1306.
      if (wiring.kind === "oled-spi" && !wiring.controller) {
        module.tolerate(CHARGE_PUMP)
        if (oled.controller === "sh1106") module.shift = -2
      }
    }
  }

  get picture(): Frame {
    return pictureOn(this.controller)
  }

  /** Undefined where the backlight has no pin. */
  get isLit(): boolean | undefined {
    const light = backlightOf(this.wiring)
    return light && this.levels.get(light.pin) === !light.isActiveLow
  }

  /** Whether a stray edge on the SPI clock would reach the controller. */
  get isSelected(): boolean {
    return this.wiring.kind !== "oled" && this.levels.get(this.wiring.cs) === false
  }

  setPin(pin: number, high: boolean): void {
    this.levels.set(pin, high)
    if (this.wiring.kind !== "oled" && pin === this.wiring.reset && !high) this.spi?.reset()
  }

  configureSpi(sck: number, mosi: number, mode: number, hz: number): void {
    const { wiring, spi } = this
    if (wiring.kind === "oled" || sck !== wiring.sck || mosi !== wiring.mosi) {
      throw new ControllerError(`the panel is not on SPI pins ${sck} and ${mosi}`)
    }
    if (mode !== 0 || !spi || hz > spi.maxHz) {
      throw new ControllerError(`the panel cannot take SPI mode ${mode} at ${hz} Hz`)
    }
    this.spiHz = hz
  }

  /** Call it as the byte's last bit leaves, which is when a controller looks at its other pins. */
  spiByte(byte: number): void {
    this.spiBytes([byte])
  }

  /** Bytes between which no pin changes. */
  spiBytes(bytes: ArrayLike<number>): void {
    const { wiring, levels } = this
    if (wiring.kind === "oled") throw new ControllerError("the panel is not on SPI")
    const inReset = wiring.reset !== undefined && !levels.get(wiring.reset)
    const isData = levels.get(wiring.dc)
    if (inReset || !this.isSelected || isData === undefined) {
      throw new ControllerError("a byte was sent while the panel was not listening")
    }
    this.busBytes += bytes.length
    for (let at = 0; at < bytes.length; at++) this.spi?.receive(bytes[at], isData)
  }

  /** Returns whether the panel answers at this address. */
  i2cStart(address: number): boolean {
    this.busBytes += 1
    if (!this.i2c || address !== (this.oled.address ?? USUAL_ADDRESS)) return false
    this.i2c.start()
    return true
  }

  i2cWrite(byte: number): void {
    this.busBytes += 1
    this.i2c?.write(byte)
  }

  i2cRead(): number {
    this.busBytes += 1
    return this.i2c?.read() ?? 0xff
  }
}
