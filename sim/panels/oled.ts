import {
  ControllerError,
  hexByte,
  type I2cController,
  noise,
  type SpiController,
} from "./controller"

const PAGES = 8
const ROWS = 64
const ONE_BYTE_ONLY = 0x80
const IS_DATA = 0x40
const STATUS_OFF = 0x40

/** A command: the values that each of its parameters may have, and what it does with them. */
export interface Command {
  takes?: ((value: number) => boolean)[]
  run?(...parameters: number[]): void
}

export const anyByte = (): boolean => true
export const below = (limit: number) => (value: number) => value < limit
export const oneOf =
  (...allowed: number[]) =>
  (value: number) =>
    allowed.includes(value)

/** What the SSD1306, SSD1309 and SH1106 have in common, on the usual 128×64 module. */
export abstract class Oled implements I2cController, SpiController {
  readonly width = 128
  readonly height = ROWS
  readonly scale = 1
  abstract readonly maxHz: number
  shift = 0
  isUpsideDown = false
  contrast = 0x7f
  /** The low bits of the status byte, by which the controllers are told apart. */
  protected abstract readonly id: number
  protected readonly memory: Uint8Array
  protected readonly commands = new Map<number, Command>()
  protected column = 0
  protected page = 0
  protected hasDriveVoltage = false
  private wasReset = false
  private displayOn = false
  private mirrored = false
  private flipped = false
  private allOn = false
  private inverse = false
  private rowsAlternate = true
  private rowsDriven = ROWS
  private startLine = 0
  private rowOffset = 0
  private control: number | undefined
  private pending: number[] = []

  constructor(
    private readonly name: string,
    protected readonly columns: number,
  ) {
    this.memory = noise(columns * PAGES)
    this.defineRange(0x00, 16, (low) => (this.column = (this.column & 0xf0) | low))
    this.defineRange(0x10, Math.ceil(columns / 16), (high) => {
      this.column = (high << 4) | (this.column & 15)
    })
    this.defineRange(0x40, ROWS, (line) => (this.startLine = line))
    this.defineRange(0xa0, 2, (bit) => (this.mirrored = !!bit))
    this.defineRange(0xa4, 2, (bit) => (this.allOn = !!bit))
    this.defineRange(0xa6, 2, (bit) => (this.inverse = !!bit))
    this.defineRange(0xae, 2, (bit) => (this.displayOn = !!bit))
    this.defineRange(0xb0, PAGES, (page) => (this.page = page))
    this.commands
      .set(0x81, { takes: [anyByte], run: (contrast) => (this.contrast = contrast) })
      .set(0xa8, { takes: [below(ROWS)], run: (last) => (this.rowsDriven = last + 1) })
      .set(0xc0, { run: () => (this.flipped = false) })
      .set(0xc8, { run: () => (this.flipped = true) })
      .set(0xd3, { takes: [below(ROWS)], run: (offset) => (this.rowOffset = offset) })
      .set(0xd5, { takes: [anyByte] })
      .set(0xd9, { takes: [(periods) => periods >> 4 > 0 && (periods & 15) > 0] })
      .set(0xda, { takes: [oneOf(0x02, 0x12)], run: (pins) => (this.rowsAlternate = pins > 2) })
      .set(0xe3, {})
  }

  /** Moves on after a byte of data. */
  protected abstract advance(): void

  get isOn(): boolean {
    return this.displayOn && this.hasDriveVoltage
  }

  /** The module's glass is mounted so that mirrored and flipped is upright. */
  isInk(x: number, y: number): boolean {
    if (this.isUpsideDown) [x, y] = [this.width - 1 - x, ROWS - 1 - y]
    const driven = this.flipped ? y : ROWS - 1 - y
    const line = this.rowsAlternate ? driven : (driven >> 1) + (driven & 1) * (ROWS / 2)
    if (line >= this.rowsDriven) return false
    const row = (line + this.startLine + this.rowOffset) % ROWS
    const column = (this.columns - this.width) / 2 + (this.mirrored ? x : this.width - 1 - x)
    const isSet = !!((this.memory[(row >> 3) * this.columns + column] >> (row & 7)) & 1)
    return this.allOn || isSet !== this.inverse
  }

  start(): void {
    this.control = undefined
  }

  /** The status byte. Reading the memory, which only an SH1106 allows, is not modelled. */
  read(): number {
    return this.id | (this.displayOn ? 0 : STATUS_OFF)
  }

  write(byte: number): void {
    const { control } = this
    if (control === undefined) {
      if (byte & ~(ONE_BYTE_ONLY | IS_DATA)) this.refuse(`${hexByte(byte)} is no control byte`)
      this.control = byte
      return
    }
    if (control & IS_DATA) this.store(byte)
    else this.takeCommandByte(byte)
    if (control & ONE_BYTE_ONLY) this.control = undefined
  }

  reset(): void {
    this.wasReset = true
    this.displayOn = false
  }

  receive(byte: number, isData: boolean): void {
    if (!this.wasReset) this.refuse("it must be reset before it is used")
    if (isData) this.store(byte)
    else this.takeCommandByte(byte)
  }

  /** Has the controller pass over a command that it does not know, where the model would refuse it. */
  tolerate(code: number): void {
    if (!this.commands.has(code)) this.commands.set(code, {})
  }

  /** Defines commands that carry their value in their own low bits. */
  protected defineRange(first: number, count: number, run: (value: number) => void): void {
    for (let value = 0; value < count; value++) {
      this.commands.set(first + value, { run: () => run(value) })
    }
  }

  private store(byte: number): void {
    if (this.pending.length) this.refuse(`command ${hexByte(this.pending[0])} was left unfinished`)
    if (this.column >= this.columns) this.refuse(`column ${this.column} is out of range`)
    this.memory[this.page * this.columns + this.column] = byte
    this.advance()
  }

  private takeCommandByte(byte: number): void {
    this.pending.push(byte)
    const [code, ...parameters] = this.pending
    const command = this.commands.get(code) ?? this.refuse(`command ${hexByte(code)} is unknown`)
    const { takes = [] } = command
    if (parameters.length < takes.length) return
    if (!takes.every((allows, index) => allows(parameters[index]))) {
      this.refuse(`command ${this.pending.map(hexByte).join(" ")} is out of range`)
    }
    this.pending = []
    command.run?.(...parameters)
  }

  private refuse(problem: string): never {
    throw new ControllerError(`${this.name}: ${problem}`)
  }
}
