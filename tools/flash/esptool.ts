import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { quote, UserError } from "../../lib/errors"
import { NOT_OPEN_TO_YOU, tooNewChip } from "../../lib/usb/advice"
import type { Chip } from "../boards/modules"
import { remove, writeWhole } from "../files"
import { CHIPS, hexAddress, type Region } from "./chips"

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

/** Debian's and Ubuntu's esptool 4.7 lacks the helper that it would load into a classic ESP32. */
const NO_STUB = /FileNotFoundError.*stub|stub.*(missing|not found)/i

interface Outcome {
  hasFlashed: boolean
  /** All that it printed, and the part of that which has not been shown. */
  output: string
  complaints: string
}

/** esptool finds the port unless one is given, and checks what it wrote against the chip. */
export async function runEsptool(
  { command, writeFlash }: Esptool,
  chip: Chip,
  files: Region[],
  port?: string,
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "brick-"))
  try {
    const placed = files.flatMap(({ address, bytes }) => {
      const file = join(folder, `${hexAddress(address)}.bin`)
      writeWhole(file, bytes)
      return [hexAddress(address), file]
    })
    const start = [...command, "--chip", chip, ...(port ? ["--port", port] : [])]
    let outcome = await run([...start, writeFlash, ...placed])
    if (!outcome.hasFlashed && NO_STUB.test(outcome.output)) {
      console.log(
        "This esptool has no stub for the chip. Trying again without one, which is slower.",
      )
      outcome = await run([...start, "--no-stub", writeFlash, "--compress", ...placed])
    }
    if (outcome.hasFlashed) return
    const advice = adviceOn(outcome.output, chip)
    if (!advice) process.stderr.write(outcome.complaints)
    throw new UserError(
      advice ??
        "esptool could not flash the board. Plug it in with a data cable, holding BOOT, and try again; or name its port with --port.",
    )
  } finally {
    remove(folder)
  }
}

async function run([program, ...args]: string[]): Promise<Outcome> {
  // Python would hold its progress back from a pipe.
  const env = { ...process.env, PYTHONUNBUFFERED: "1" }
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] })
  let [shown, complaints] = ["", ""]
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    shown += text
    process.stdout.write(text)
  })
  child.stderr.setEncoding("utf8").on("data", (text: string) => (complaints += text))
  const [status] = (await once(child, "close")) as [number]
  return { hasFlashed: status === 0, output: shown + complaints, complaints }
}

/** For the failures that no cable would cure. */
function adviceOn(output: string, chip: Chip): string | undefined {
  const { name } = CHIPS[chip]
  const text = output.replace(/\s+/g, " ")
  const range = /requires chip revision in range .* - v([\d.]+)\] \(this chip is revision v([\d.]+)/
  const [, newest, revision] = range.exec(text) ?? []
  if (parseFloat(revision) > parseFloat(newest)) return tooNewChip(name, revision, newest)
  if (text.includes("requires chip revision")) {
    return `the firmware is not for this revision of the ${name}. Do not force it: use another board.`
  }
  const [, found] = /This chip is (ESP[\w-]+),? not/.exec(text) ?? []
  if (found) return `the chip is an ${found}, not an ${name}. Choose its board with --board.`
  // Windows says "Access is denied" of a port that is in use.
  if (/resource busy|exclusively lock|access is denied/i.test(text)) {
    return "the board's port is busy. Close the program or browser tab that has it open."
  }
  return /permission denied/i.test(text) ? `the board's port ${NOT_OPEN_TO_YOU}` : undefined
}
