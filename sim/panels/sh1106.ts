import { anyByte, Oled, oneOf } from "./oled"

/** It has page addressing only, and 132 columns of which the glass shows the middle 128. */
export class Sh1106 extends Oled {
  /** Reads run a byte behind, so the first after setting a column is a dummy. */
  private latch = 0
  protected hasDriveVoltage = true

  constructor() {
    super("SH1106", 132)
    this.defineRange(0x30, 4, () => {})
    this.commands
      .set(0xad, { takes: [oneOf(0x8a, 0x8b)], run: (on) => (this.hasDriveVoltage = on === 0x8b) })
      .set(0xdb, { takes: [anyByte] })
  }

  read(): number {
    const byte = this.latch
    this.latch = this.memory[this.page * this.columns + this.column]
    this.advance()
    return byte
  }

  protected advance(): void {
    this.column += 1
  }
}
