import * as ds from "@devicescript/core"
import { breathe } from "../../ui/screen"

export type I2cNatives = typeof ds & {
  _i2cTransaction(address: number, written: Buffer, read?: Buffer): Promise<number>
}

export let address: number

export function useAddress(next: number): void {
  address = next
}

/**
 * Writes `bytes`, or fills `reply`. Returns 0 if the panel answered. The firmware does
 * nothing else while the bus is busy, so it first gets a turn to sample the buttons.
 */
export async function transfer(bytes: Buffer, reply?: Buffer): Promise<number> {
  await breathe()
  return await (ds as I2cNatives)._i2cTransaction(address, bytes, reply)
}
