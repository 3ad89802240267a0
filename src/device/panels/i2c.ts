import * as ds from "@devicescript/core"

export type I2cNatives = typeof ds & {
  _i2cTransaction(address: number, written: Buffer, read?: Buffer): Promise<number>
}

export let address: number

export function useAddress(next: number): void {
  address = next
}

/**
 * Writes, then fills `reply` if there is one. Returns 0 if the panel answered. The firmware does
 * nothing else while the bus is busy, so it first gets a turn to sample the buttons.
 */
export async function transfer(bytes: Buffer, reply?: Buffer): Promise<number> {
  await ds.sleep(1)
  return await (ds as I2cNatives)._i2cTransaction(address, bytes, reply)
}
