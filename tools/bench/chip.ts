import { UserError } from "../../lib/errors"
import { readBytes } from "../files"

/** The two files that the emulator needs, and that the project does not contain. */
export interface ChipFiles {
  firmware: Uint8Array
  bootRom: Uint8Array
}

const BOOT_ROM_SIZE = 16384

/** The files that BRICK_FIRMWARE and BRICK_BOOTROM name, or undefined if either is not set. */
export function chipFilesFromEnv(): ChipFiles | undefined {
  const { BRICK_FIRMWARE, BRICK_BOOTROM } = process.env
  return BRICK_FIRMWARE && BRICK_BOOTROM ? readChipFiles(BRICK_FIRMWARE, BRICK_BOOTROM) : undefined
}

export function readChipFiles(firmware: string, bootRom: string): ChipFiles {
  const files = { firmware: readBytes(firmware), bootRom: readBytes(bootRom) }
  if (files.bootRom.length !== BOOT_ROM_SIZE) {
    throw new UserError(
      `the boot ROM is ${files.bootRom.length} bytes. Give the RP2040's, as ${BOOT_ROM_SIZE} raw bytes.`,
    )
  }
  return files
}
