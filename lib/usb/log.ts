import { printable } from "../errors"
import { type DebugInfo, withSourceLines } from "../program"
import { AFTER_A_POWER_CUT, OTHER_FIRMWARE } from "./advice"
import type { UsbBoard } from "./board"
import type { Bus } from "./bus"
import { DEVICE_NAME, parseStamp } from "./stamp"

/** The program that a board is compared with. */
export interface Build {
  board: string
  hash: string
  debug?: DebugInfo
}

/** From src/device/stay-awake.ts. */
const KEEP_AWAKE = "> This line keeps the RP2040 firmware from freezing in its sleep."
/** The firmware logs its program's hash at each start and before each exception. */
const PROGRAM_HASH = /^DevS-SHA256: (\w+)/
const FIRST_LINE = /^start!$|starting devicescript/
const REFORMATTED = /^fstor: mount failure/
// eslint-disable-next-line no-control-regex -- an ESP32 colours some lines
const COLOUR = /\x1b\[[\d;]*m/g

/** Whether the log that is waiting says that the firmware gave up on its store. */
export function wasReformatted({ lines }: Bus): boolean {
  return lines.some((line) => REFORMATTED.test(line))
}

/** What to say before a board's log, and the build for the board that it was flashed as. */
export async function introduce(
  [board, linked]: UsbBoard[],
  buildFor: (flashedAs?: string) => Promise<Build | undefined>,
): Promise<{ build?: Build; lines: string[] }> {
  const build = await buildFor(parseStamp(await board.name())?.board)
  const lines = linked
    ? ["Two handhelds are linked. Pull out the link cable to have this one's program named."]
    : await describeBoard(board, build)
  // The firmware keeps 4 KB of log, and sends it once.
  if (!board.bus.lines.some((line) => FIRST_LINE.test(line))) {
    lines.push("The log's start is gone. Restart the board to see it.")
  }
  return { build, lines }
}

async function describeBoard(board: UsbBoard, build?: Build): Promise<string[]> {
  const name = await board.name()
  const { release, runtime } = await board.versions()
  const stamp = parseStamp(name)
  const settings = name.startsWith(DEVICE_NAME)
    ? `set up for ${stamp?.board ?? DEVICE_NAME}.`
    : `set up for ${name}, not for Pocket Brick. ${OTHER_FIRMWARE}`
  return [
    `Firmware: DeviceScript ${runtime} (release ${release}), ${settings}`,
    `Program: ${describeProgram(await board.programHash(), build)}`,
  ].map(printable)
}

function describeProgram(hash: string | undefined, build?: Build): string {
  if (!hash) return `none. ${AFTER_A_POWER_CUT}`
  if (!build) return "there is no build to compare it with, so exceptions have no source lines."
  if (hash === build.hash) return `this build, for ${build.board}.`
  return `not this build for ${build.board}, so exceptions have no source lines. An update puts this build on it.`
}

/** Hands `show` each line of the log that is worth reading, until the port goes with `Unplugged`. */
export async function followLog(
  bus: Bus,
  build: Build | undefined,
  show: (line: string) => void,
): Promise<never> {
  // Another program's addresses would point at the wrong lines.
  let debug: DebugInfo | undefined
  for (;;) {
    for (const line of bus.lines.splice(0)) {
      const hash = PROGRAM_HASH.exec(line)?.[1]
      if (hash) debug = hash === build?.hash ? build.debug : undefined
      // The first line may be only the end of one.
      if (hash || KEEP_AWAKE.endsWith(line)) continue
      show(printable((debug ? withSourceLines(line, debug) : line).replace(COLOUR, "")))
      if (REFORMATTED.test(line)) show(`The store was damaged. ${AFTER_A_POWER_CUT}`)
    }
    await bus.listen()
  }
}
