import { ControllerError, hexByte, noise, type SpiController } from "./controller"

const COLUMNS = 240
const ROWS = 320
const WRITE_PIXELS = 0x2c
const EXCHANGE = 0x20
const MIRROR_COLUMNS = 0x40
const MIRROR_ROWS = 0x80
const BLUE_FIRST = 0x08
/** Darker than this green is ink, at any contrast and however dim. */
const INK_GREEN = 0x5c

/** How many parameters each command takes, for those that tune a glass. Their effect is not modelled. */
const TUNING = [
  ...[0x26, 0xb7, 0xbb, 0xc0, 0xc2, 0xc3, 0xc4, 0xc6].map((code) => [code, 1] as const),
  [0xb2, 5],
  [0xd0, 2],
  [0xe0, 14],
  [0xe1, 14],
] as const

/** The same for every command that the model knows. */
const PARAMETERS = new Map<number, number>([
  ...[0x00, 0x01, 0x10, 0x11, 0x13, 0x20, 0x21, 0x28, 0x29, 0x2c].map((code) => [code, 0] as const),
  [0x2a, 4],
  [0x2b, 4],
  [0x36, 1],
  [0x3a, 1],
  ...TUNING,
])

const greenOf = (pixel: number): number => ((pixel >> 5) & 63) << 2

/** How the glass is mounted: its size as seen, and where it lies in memory that is turned with it. */
export interface Mounting {
  width: number
  height: number
  offset: [number, number]
  rotation: number
}

/** An ST7789 behind IPS glass, which shows true colours only when the controller inverts them. */
export class St7789 implements SpiController {
  readonly width: number
  readonly height: number
  readonly scale = 2
  readonly maxHz = 62_500_000
  /** The parameters that each command was last given since a reset. */
  readonly registers = new Map<number, number[]>()
  private readonly memory = new Uint16Array(noise(2 * COLUMNS * ROWS).buffer)
  private asleep = true
  private displayOn = false
  private inverted = false
  private sixteenBits = false
  private access = 0
  private columns = [0, COLUMNS - 1]
  private rows = [0, ROWS - 1]
  private column = 0
  private row = 0
  private command = 0
  private parameters: number[] = []
  private highByte: number | undefined

  constructor(private readonly mounting: Mounting) {
    this.width = mounting.width
    this.height = mounting.height
  }

  get isOn(): boolean {
    return this.displayOn && !this.asleep
  }

  /** Red, green and blue from 0 to 255, with the bits that the controller drops left at 0. */
  colourAt(x: number, y: number): number[] {
    const pixel = this.pixelAt(x, y)
    const colour = [(pixel >> 11) << 3, greenOf(pixel), (pixel & 31) << 3]
    return this.access & BLUE_FIRST ? colour.reverse() : colour
  }

  isInk(x: number, y: number): boolean {
    return greenOf(this.pixelAt(x, y)) < INK_GREEN
  }

  reset(): void {
    this.registers.clear()
    this.asleep = true
    this.displayOn = this.inverted = this.sixteenBits = false
    this.access = 0
    this.columns = [0, COLUMNS - 1]
    this.rows = [0, ROWS - 1]
  }

  receive(byte: number, isData: boolean): void {
    if (isData && this.command === WRITE_PIXELS) return this.takePixelByte(byte)
    if (isData) this.parameters.push(byte)
    else this.beginCommand(byte)
    const wanted = PARAMETERS.get(this.command) ?? this.refuse("is unknown")
    if (this.parameters.length > wanted) this.refuse("has too many parameters")
    if (this.parameters.length === wanted) this.obey()
  }

  /** This runs for every pixel of every frame, so it makes no arrays. */
  private pixelAt(x: number, y: number): number {
    const { offset, rotation } = this.mounting
    const across = x + offset[0]
    const down = y + offset[1]
    let column = rotation % 180 ? down : across
    let row = rotation % 180 ? across : down
    if (rotation === 90 || rotation === 180) column = COLUMNS - 1 - column
    if (rotation >= 180) row = ROWS - 1 - row
    return this.memory[row * COLUMNS + column] ^ (this.inverted ? 0 : 0xffff)
  }

  private beginCommand(code: number): void {
    if (this.parameters.length !== PARAMETERS.get(this.command) || this.highByte !== undefined) {
      this.refuse("was left unfinished")
    }
    this.command = code
    this.parameters = []
  }

  private obey(): void {
    const { command, parameters } = this
    this.registers.set(command, parameters)
    if (command === 0x01) this.reset()
    else if (command === 0x10 || command === 0x11) this.asleep = command === 0x10
    else if (command === 0x20 || command === 0x21) this.inverted = command === 0x21
    else if (command === 0x28 || command === 0x29) this.displayOn = command === 0x29
    else if (command === 0x2a) this.columns = this.window(this.access & EXCHANGE ? ROWS : COLUMNS)
    else if (command === 0x2b) this.rows = this.window(this.access & EXCHANGE ? COLUMNS : ROWS)
    else if (command === 0x36) this.access = parameters[0]
    else if (command === 0x3a) this.sixteenBits = (parameters[0] & 7) === 5
    else if (command === WRITE_PIXELS) {
      if (!this.sixteenBits) this.refuse("is modelled only in 16-bit colour")
      this.column = this.columns[0]
      this.row = this.rows[0]
    }
  }

  private window(limit: number): number[] {
    const [a, b, c, d] = this.parameters
    const [first, last] = [a * 256 + b, c * 256 + d]
    return first <= last && last < limit ? [first, last] : this.refuse("is out of range")
  }

  private takePixelByte(byte: number): void {
    if (this.highByte === undefined) {
      this.highByte = byte
      return
    }
    const exchanged = this.access & EXCHANGE
    const across = exchanged ? this.row : this.column
    const down = exchanged ? this.column : this.row
    const column = this.access & MIRROR_COLUMNS ? COLUMNS - 1 - across : across
    const row = this.access & MIRROR_ROWS ? ROWS - 1 - down : down
    this.memory[row * COLUMNS + column] = (this.highByte << 8) | byte
    this.highByte = undefined
    if (this.column++ < this.columns[1]) return
    this.column = this.columns[0]
    if (this.row++ === this.rows[1]) this.row = this.rows[0]
  }

  private refuse(problem: string): never {
    throw new ControllerError(`ST7789: command ${hexByte(this.command)} ${problem}`)
  }
}
