import * as ds from "@devicescript/core"
import { Image } from "@devicescript/graphics"
import { Pin, setPin } from "../pins"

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

const NO_PIN = -1
const RESET_MS = 10

let wiring: SpiWiring
export let dataOrCommand: Pin
/** It goes high after each transfer, which puts a controller that missed a bit back in step. */
export let chipSelect: Pin

/** Resets the panel. */
export async function startSpi(pins: SpiWiring, hz: number): Promise<void> {
  wiring = pins
  dataOrCommand = ds.gpio(pins.dc) as unknown as Pin
  chipSelect = ds.gpio(pins.cs) as unknown as Pin
  setPin(pins.cs, true)
  setPin(pins.reset, false)
  ;(ds as SpiNatives).spiConfigure(NO_PIN, pins.mosi, pins.sck, 0, hz)
  await ds.sleep(RESET_MS)
  setPin(pins.reset, true)
  await ds.sleep(RESET_MS)
}

/**
 * Sends commands, then any data. The firmware does not hold on to a buffer while it sends it; being
 * an argument here is what keeps it from the collector.
 */
export async function send(commands: Buffer, data?: Buffer): Promise<void> {
  chipSelect.setMode(ds.GPIOMode.OutputLow)
  dataOrCommand.setMode(ds.GPIOMode.OutputLow)
  await (ds as SpiNatives).spiXfer(commands)
  dataOrCommand.setMode(ds.GPIOMode.OutputHigh)
  if (data) await (ds as SpiNatives).spiXfer(data)
  chipSelect.setMode(ds.GPIOMode.OutputHigh)
}

/** Sends an image as the data of the last command. */
export async function sendImage(image: Image, palette: Buffer, flags: number): Promise<void> {
  chipSelect.setMode(ds.GPIOMode.OutputLow)
  await (ds as SpiNatives).spiSendImage(image, palette, flags)
  chipSelect.setMode(ds.GPIOMode.OutputHigh)
}

export function setLight(on: boolean): void {
  setPin(wiring.light, on === !wiring.lightIsActiveLow)
}
