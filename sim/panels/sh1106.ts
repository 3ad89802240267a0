import { anyByte, Oled, oneOf } from "./oled"

/** It has page addressing only, and 132 columns of which the glass shows the middle 128. */
export class Sh1106 extends Oled {
  readonly maxHz = 4_000_000
  protected readonly id = 8
  protected hasDriveVoltage = true

  constructor() {
    super("SH1106", 132)
    this.defineRange(0x30, 4, () => {})
    this.commands
      .set(0xad, { takes: [oneOf(0x8a, 0x8b)], run: (on) => (this.hasDriveVoltage = on === 0x8b) })
      .set(0xdb, { takes: [anyByte] })
  }

  protected advance(): void {
    this.column += 1
  }
}
