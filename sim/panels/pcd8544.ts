import { ControllerError, hexByte, noise, type SpiController } from "./controller"

const COLUMNS = 84
const BANKS = 6
/** 3.06 V and 0.06 V a step: any more exceeds the 8.5 V that the controller is rated for. */
const MAX_VOLTAGE = 90

enum Video {
  Blank,
  AllOn,
  Normal = 4,
  Inverse,
}

/** The controller of the Nokia 5110 LCD. */
export class Pcd8544 implements SpiController {
  readonly width = COLUMNS
  readonly height = BANKS * 8
  readonly scale = 1
  readonly maxHz = 4_000_000
  /** The setting that decides the contrast. */
  voltage = 0
  bias = 0
  private readonly memory = noise(COLUMNS * BANKS)
  private wasReset = false
  private column = 0
  private bank = 0
  private poweredDown = true
  private vertical = false
  private extended = false
  private video = Video.Blank

  constructor(private readonly isUpsideDown = false) {}

  get isOn(): boolean {
    return !this.poweredDown && this.voltage > 0
  }

  isInk(x: number, y: number): boolean {
    if (this.isUpsideDown) [x, y] = [this.width - 1 - x, this.height - 1 - y]
    if (this.video < Video.Normal) return this.video === Video.AllOn
    const isSet = (this.memory[(y >> 3) * COLUMNS + x] >> (y & 7)) & 1
    return isSet === (this.video === Video.Normal ? 1 : 0)
  }

  reset(): void {
    this.wasReset = this.poweredDown = true
    this.vertical = this.extended = false
    this.column = this.bank = this.voltage = 0
    this.video = Video.Blank
  }

  receive(byte: number, isData: boolean): void {
    if (!this.wasReset) throw new ControllerError("PCD8544: it must be reset before it is used")
    if (isData) this.store(byte)
    else if ((byte & 0xf8) === 0x20) this.setFunction(byte)
    else if (byte !== 0 && !(this.extended ? this.obeyExtended(byte) : this.obeyBasic(byte))) {
      const set = this.extended ? "extended" : "basic"
      throw new ControllerError(
        `PCD8544: ${set} command ${hexByte(byte)} is unknown or out of range`,
      )
    }
  }

  private setFunction(byte: number): void {
    this.poweredDown = !!(byte & 4)
    this.vertical = !!(byte & 2)
    this.extended = !!(byte & 1)
  }

  private obeyBasic(byte: number): boolean {
    if (byte >= 0x80 && byte < 0x80 + COLUMNS) this.column = byte - 0x80
    else if (byte >= 0x40 && byte < 0x40 + BANKS) this.bank = byte - 0x40
    else if ((byte & 0xfa) === 0x08) this.video = byte & 5
    else return false
    return true
  }

  private obeyExtended(byte: number): boolean {
    const isTemperature = (byte & 0xfc) === 0x04
    const isBias = (byte & 0xf8) === 0x10
    if (isBias) this.bias = byte & 7
    if (byte < 0x80 || byte > 0x80 + MAX_VOLTAGE) return isTemperature || isBias
    this.voltage = byte - 0x80
    return true
  }

  private store(byte: number): void {
    this.memory[this.bank * COLUMNS + this.column] = byte
    if (this.vertical) {
      this.bank = (this.bank + 1) % BANKS
      if (this.bank === 0) this.column = (this.column + 1) % COLUMNS
    } else {
      this.column = (this.column + 1) % COLUMNS
      if (this.column === 0) this.bank = (this.bank + 1) % BANKS
    }
  }
}
