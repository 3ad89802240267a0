import { closeSync, fsyncSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { quote, UserError } from "../../lib/errors"
import { NO_PICO_2 } from "../boards/modules"
import { describeFileError } from "../files"

// A Pico that is plugged in with BOOTSEL held is a USB drive, and flashes a UF2 that is put on it.

const PICO_BOOTSEL = "Hold BOOTSEL as you plug the Pico in."

function subfolders(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name))
  } catch {
    return []
  }
}

/** Where this system may have put a USB drive. `root` is for tests. */
export function mountPoints(platform: string = process.platform, root = "/"): string[] {
  if (platform === "win32") return [..."DEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `${letter}:\\`)
  if (platform === "darwin") return subfolders(join(root, "Volumes"))
  // Desktops mount under a folder for each user; people, one level higher.
  const upper = ["media", "run/media", "mnt"].flatMap((folder) => subfolders(join(root, folder)))
  return [...upper, ...upper.flatMap(subfolders)]
}

/** What a UF2 drive says that it is, such as RPI-RP2; undefined for any other folder. */
function boardIdOf(folder: string): string | undefined {
  try {
    return /^Board-ID: *(\S+)/m.exec(readFileSync(join(folder, "INFO_UF2.TXT"), "latin1"))?.[1]
  } catch {
    return undefined
  }
}

export function isDrive(folder: string): boolean {
  return boardIdOf(folder) !== undefined
}

/** Whether any board is waiting for a UF2. */
export function isDriveThere(): boolean {
  return mountPoints().some(isDrive)
}

/** The one Pico's drive: the one that was named, or else the one among the mount points. */
export function findDrive(
  named?: string,
  places: string[] = named ? [named] : mountPoints(),
  bootsel = PICO_BOOTSEL,
): string {
  const picos = places.filter((place) => boardIdOf(place) === "RPI-RP2")
  if (picos.length === 1) return picos[0]
  if (picos.length > 1) {
    throw new UserError(
      `there are Picos at ${picos.map(quote).join(" and ")}. Choose one with --drive.`,
    )
  }
  const other = places.find(boardIdOf)
  if (other) {
    const id = boardIdOf(other)
    const advice = id === "RP2350" ? NO_PICO_2 : "Use a Pico or a Pico W."
    throw new UserError(`${quote(other)} is a ${quote(id)}, not an RP2040. ${advice}`)
  }
  throw new UserError(
    named
      ? `${quote(named)} is no Pico's drive: it has no INFO_UF2.TXT. ${bootsel} Then name the drive RPI-RP2.`
      : `no Pico is plugged in. ${bootsel} Then open the drive RPI-RP2, and try again; or name it with --drive.`,
  )
}

export function copyToDrive(drive: string, uf2: Uint8Array, bootsel = PICO_BOOTSEL): void {
  const file = join(drive, "brick.uf2")
  let descriptor: number | undefined
  try {
    descriptor = openSync(file, "w")
    writeFileSync(descriptor, uf2)
  } catch (error) {
    const message = descriptor === undefined ? describeFileError(error, file) : undefined
    throw new UserError(
      message ?? `the copy to ${quote(drive)} broke off. ${bootsel} Then try again.`,
    )
  } finally {
    if (descriptor !== undefined) flushAndClose(descriptor)
  }
}

/** The Pico restarts as the last block arrives, so its drive may be gone before it is closed. */
function flushAndClose(descriptor: number): void {
  for (const step of [fsyncSync, closeSync]) {
    try {
      step(descriptor)
    } catch {
      // Gone, as it should be.
    }
  }
}
