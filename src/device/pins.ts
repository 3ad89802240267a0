import * as ds from "@devicescript/core"

/** A pin as the firmware gives it. */
export interface Pin {
  setMode(mode: ds.GPIOMode): void
  /** Of an analogue input, from 0 to 1. */
  value: number
}

/** Drives a pin, if the board has it. */
export function setPin(gpio: number, high: boolean): void {
  if (gpio === undefined) return
  const pin = ds.gpio(gpio) as unknown as Pin
  pin.setMode(high ? ds.GPIOMode.OutputHigh : ds.GPIOMode.OutputLow)
}
