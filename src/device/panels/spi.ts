import * as ds from "@devicescript/core"
import { Image } from "@devicescript/graphics"

/** The firmware's own functions. The wrappers in @devicescript/spi would add a call to each. */
export type SpiNatives = typeof ds & {
  spiConfigure(miso: number, mosi: number, sck: number, mode: number, hz: number): void
  spiXfer(bytes: Buffer): Promise<void>
  spiSendImage(image: Image, palette: Buffer, flags: number): Promise<void>
}

/** GPIO numbers. */
export interface SpiWiring {
  sck: number
  mosi: number
  cs: number
  dc: number
  reset?: number
  light?: number
  lightIsActiveLow?: boolean
}

/** A pin as the firmware gives it. */
interface Pin {
  setMode(mode: ds.GPIOMode): void
}

const NO_PIN = -1
const RESET_MS = 10

let wiring: SpiWiring
export let dataOrCommand: Pin

/** Resets the panel. It is alone on its bus, so it then stays selected. */
export async function startSpi(pins: SpiWiring, hz: number): Promise<void> {
  wiring = pins
  dataOrCommand = ds.gpio(pins.dc) as unknown as Pin
  setPin(pins.cs, true)
  setPin(pins.reset, false)
  ;(ds as SpiNatives).spiConfigure(NO_PIN, pins.mosi, pins.sck, 0, hz)
  await ds.sleep(RESET_MS)
  setPin(pins.reset, true)
  await ds.sleep(RESET_MS)
  setPin(pins.cs, false)
}

/**
 * Sends commands, then any data. The firmware does not hold on to a buffer while it sends it; being
 * an argument here is what keeps it from the collector.
 */
export async function send(commands: Buffer, data?: Buffer): Promise<void> {
  dataOrCommand.setMode(ds.GPIOMode.OutputLow)
  await (ds as SpiNatives).spiXfer(commands)
  dataOrCommand.setMode(ds.GPIOMode.OutputHigh)
  if (data) await (ds as SpiNatives).spiXfer(data)
}

export function setLight(on: boolean): void {
  setPin(wiring.light, on === !wiring.lightIsActiveLow)
}

function setPin(pin: number, high: boolean): void {
  if (pin === undefined) return
  const output = ds.gpio(pin) as unknown as Pin
  output.setMode(high ? ds.GPIOMode.OutputHigh : ds.GPIOMode.OutputLow)
}
