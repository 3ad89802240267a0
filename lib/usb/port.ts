import { concatBytes } from "../bytes"
import { UserError } from "../errors"

/** A classic ESP32 talks through a UART at this speed. The other chips ignore it. */
export const BAUD_RATE = 1_500_000

export const PICO_VENDOR = 0x2e8a
/** Raspberry Pi, Espressif, and the makers of the ESP32 boards' bridges: Silicon Labs, WCH and FTDI. */
export const USB_VENDORS = [PICO_VENDOR, 0x303a, 0x10c4, 0x1a86, 0x0403]

/** An open serial port: Node's, a browser's or an emulator's, each with its own clock. */
export interface Port {
  /** In milliseconds. */
  readonly now: number
  /** The USB id of its maker, if that is known. */
  readonly vendor?: number
  write(bytes: Uint8Array): void
  /** What has arrived, or nothing after `ms`. Throws `Unplugged` once the port has gone. */
  read(ms: number): Promise<Uint8Array>
  close(): Promise<void>
}

/** The board has gone, or has stopped answering. */
export class Unplugged extends UserError {
  constructor() {
    super("the board stopped answering. Check its USB cable, and try again.")
  }
}

/** For `catch`, where the board's going is no failure. */
export function ignoreUnplugged(error: unknown): void {
  if (!(error instanceof Unplugged)) throw error
}

/** A port on the real clock, whose driver calls `receive` and `lose`. */
export class LivePort implements Port {
  private arrived: Uint8Array[] = []
  private isLost = false
  private wake = (): void => {}

  constructor(
    private readonly driver: Pick<Port, "write" | "close">,
    readonly vendor?: number,
  ) {}

  get now(): number {
    return performance.now()
  }

  receive(bytes: Uint8Array): void {
    this.arrived.push(bytes)
    this.wake()
  }

  lose(): void {
    this.isLost = true
    this.wake()
  }

  write(bytes: Uint8Array): void {
    if (!this.isLost) this.driver.write(bytes)
  }

  async read(ms: number): Promise<Uint8Array> {
    if (!this.arrived.length && !this.isLost) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, ms)
        this.wake = () => (clearTimeout(timer), resolve())
      })
    }
    if (!this.arrived.length && this.isLost) throw new Unplugged()
    return concatBytes(...this.arrived.splice(0))
  }

  close(): Promise<void> {
    this.lose()
    return this.driver.close()
  }
}
