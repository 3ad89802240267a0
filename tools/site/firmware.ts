import { statSync } from "node:fs"
import { quote, UserError } from "../../lib/errors"
import type { Chip } from "../boards/modules"
import { readBytes } from "../files"
import { CHIPS } from "../flash/chips"
import { downloadProgress, stockFirmware } from "../flash/download"
import { type Firmware, parseFirmware } from "../flash/firmware"
import { firmwareFile } from "../flash/firmware-file"

/** Gives a chip's firmware, or throws a `UserError` that says why not. */
export type FirmwareSource = (chip: Chip) => Promise<Firmware>

/** Each chip's is sought once: in the folder if there is one, and else as `brick flash` does. */
export function firmwareSource(folder?: string): FirmwareSource {
  if (folder !== undefined && !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(
      `--firmware: ${quote(folder)} is no folder. Name one that holds files such as ${CHIPS.rp2040.file}.`,
    )
  }
  const sought = new Map<Chip, Promise<Firmware>>()
  return (chip) => {
    const firmware = sought.get(chip) ?? (folder ? fromFolder(folder, chip) : fromNetwork(chip))
    sought.set(chip, firmware)
    return firmware
  }
}

async function fromFolder(folder: string, chip: Chip): Promise<Firmware> {
  const file = firmwareFile(folder, chip)
  return parseFirmware(readBytes(file), chip, file)
}

function fromNetwork(chip: Chip): Promise<Firmware> {
  return stockFirmware(chip, downloadProgress(CHIPS[chip].file), "--firmware FOLDER")
}
