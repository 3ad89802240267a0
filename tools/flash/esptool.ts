import { spawnSync } from "node:child_process"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { quote, UserError } from "../../sim/errors"
import type { Chip } from "../boards/modules"
import { writeWhole } from "../files"
import type { Region } from "./chips"

export interface Esptool {
  /** The program, and any arguments that make it esptool. */
  command: string[]
  /** Version 5 spells it with a dash. */
  writeFlash: string
}

const USUAL_COMMANDS = [
  ["esptool"],
  ["esptool.py"],
  ...["python3", "python", "py"].map((python) => [python, "-m", "esptool"]),
]

export function findEsptool(named?: string): Esptool {
  for (const command of named ? [[named]] : USUAL_COMMANDS) {
    const [program, ...args] = command
    const { status, stdout } = spawnSync(program, [...args, "version"], { encoding: "utf8" })
    if (status !== 0) continue
    const major = Number(/(\d+)\.\d+/.exec(stdout)?.[1])
    return { command, writeFlash: major >= 5 ? "write-flash" : "write_flash" }
  }
  throw new UserError(
    named
      ? `${quote(named)} does not run as esptool. Check the path after --esptool.`
      : "esptool is not installed. Run pip install esptool, or give its path with --esptool.",
  )
}

export const hexAddress = (address: number): string => `0x${address.toString(16)}`

/** esptool finds the port unless one is given, and checks what it wrote against the chip. */
export function runEsptool(
  { command, writeFlash }: Esptool,
  chip: Chip,
  files: Region[],
  port?: string,
): void {
  const folder = mkdtempSync(join(tmpdir(), "brick-"))
  try {
    const placed = files.flatMap(({ address, bytes }) => {
      const file = join(folder, `${hexAddress(address)}.bin`)
      writeWhole(file, bytes)
      return [hexAddress(address), file]
    })
    const [program, ...args] = command
    args.push("--chip", chip, ...(port ? ["--port", port] : []), writeFlash, ...placed)
    if (spawnSync(program, args, { stdio: "inherit" }).status !== 0) {
      throw new UserError(
        "esptool could not flash the board. Plug it in with a data cable, holding BOOT, and try again; or name its port with --port.",
      )
    }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
