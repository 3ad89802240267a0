import { below, Oled, oneOf } from "./oled"

enum Addressing {
  Horizontal,
  Vertical,
  Page,
}

export class Ssd1306 extends Oled {
  readonly maxHz = 10_000_000
  protected readonly id: number = 6
  private addressing = Addressing.Page
  private columnWindow = [0, 127]
  private pageWindow = [0, 7]

  constructor(name = "SSD1306") {
    super(name, 128)
    this.commands
      .set(0x20, { takes: [below(3)], run: (mode) => (this.addressing = mode) })
      .set(0x21, {
        takes: [below(128), below(128)],
        run: (...window) => ([this.column] = this.columnWindow = window),
      })
      .set(0x22, {
        takes: [below(8), below(8)],
        run: (...window) => ([this.page] = this.pageWindow = window),
      })
      .set(0x2e, {})
      .set(0x8d, {
        takes: [oneOf(0x10, 0x14)],
        run: (pump) => (this.hasDriveVoltage = pump > 0x10),
      })
      .set(0xad, { takes: [oneOf(0x00, 0x10, 0x20, 0x30)] })
      .set(0xdb, { takes: [oneOf(0x00, 0x20, 0x30)] })
  }

  protected advance(): void {
    if (this.addressing === Addressing.Page) this.column = (this.column + 1) % this.columns
    else if (this.addressing === Addressing.Vertical) {
      if (this.nextPageWraps()) this.nextColumnWraps()
    } else if (this.nextColumnWraps()) this.nextPageWraps()
  }

  private nextColumnWraps(): boolean {
    const wraps = this.column >= this.columnWindow[1]
    this.column = wraps ? this.columnWindow[0] : this.column + 1
    return wraps
  }

  private nextPageWraps(): boolean {
    const wraps = this.page >= this.pageWindow[1]
    this.page = wraps ? this.pageWindow[0] : this.page + 1
    return wraps
  }
}

/** The controller of the large modules: an SSD1306 whose drive voltage is made outside it. */
export class Ssd1309 extends Ssd1306 {
  protected readonly id = 1
  protected hasDriveVoltage = true

  constructor() {
    super("SSD1309")
    this.commands.delete(0x8d)
  }
}
