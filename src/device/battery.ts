import * as ds from "@devicescript/core"
import { Pin, setPin } from "./pins"

/**
 * Returns a function that reads the battery's charge: 0 where it is low, 1 where it is full, and
 * undefined where there is none. `low` and `full` are shares of the converter's range.
 */
export function batteryGauge(
  gpio: number,
  low: number,
  full: number,
  enable?: number,
): () => number {
  const pin = ds.gpio(gpio) as unknown as Pin
  setPin(enable, true)
  return (): number => {
    pin.setMode(ds.GPIOMode.AnalogIn)
    const reading = pin.value
    // No chip runs on so little: this one is on USB, with its battery out or switched off.
    return reading < low / 2 ? undefined : (reading - low) / (full - low)
  }
}
