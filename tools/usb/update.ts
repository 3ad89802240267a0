import type { Board } from "../../lib/board"
import { quote, UserError } from "../../lib/errors"
import { AFTER_A_POWER_CUT } from "../../lib/usb/advice"
import { hashOfProgram, type UsbBoard } from "../../lib/usb/board"
import { wasReformatted } from "../../lib/usb/log"
import { PICO_VENDOR, Unplugged } from "../../lib/usb/port"
import { backUp } from "../../lib/usb/saves"
import { parseStamp, type Stamp } from "../../lib/usb/stamp"
import { buildBoard } from "../boards/build"
import { moduleOf } from "../boards/modules"
import { describeSize } from "../build/sizes"
import { printWarnings } from "../build/warnings"
import type { Firmware } from "../flash/firmware"
import { fingerprint, settingsFingerprint } from "../flash/firmware-config"
import { refuseTooLargeForUsb } from "../flash/image-room"
import type { Project } from "../project"
import { keepCopy } from "./copies"
import { gameIds } from "./game-ids"
import { findPort, withBoard } from "./ports"

/** What an update is to leave on a board. Any firmware will do, unless one is named. */
export interface Update {
  program: Uint8Array
  wanted: Omit<Stamp, "firmware"> & Partial<Stamp>
  gameIds: string[]
  /** How to make this board show its drive. */
  bootsel: string | undefined
}

const PROGRESS_STEPS = 4

/** Replaces the program of a Pico that is running, through its serial port. */
export async function updateOverUsb(
  project: Project,
  board: Board,
  port?: string,
  firmware?: Firmware,
): Promise<void> {
  const path = await findPort(port, [PICO_VENDOR])
  const program = await buildBoard(project, board)
  refuseTooLargeForUsb(program.bytes, board)
  console.log(`${board.id}: ${describeSize(program)}.`)
  printWarnings(project, program)
  const wanted = {
    board: board.id,
    settings: settingsFingerprint(board, project.link),
    firmware: firmware && fingerprint(firmware.code.bytes),
  }
  await withBoard(path, (pico) =>
    update(pico, {
      program: program.bytes,
      wanted,
      gameIds: gameIds(project),
      bootsel: moduleOf(board).bootsel,
    }),
  )
}

export async function update(
  pico: UsbBoard,
  { program, wanted, gameIds, bootsel }: Update,
): Promise<void> {
  const byDrive = `update it through its drive, which keeps the saves too. ${bootsel} Then run this again, without --port.`
  await pico.requirePocketBrick()
  const saves = await backUp(pico, gameIds)
  if (saves.size) keepCopy(saves)
  else if (wasReformatted(pico.bus)) {
    throw new UserError(`the Pico found its store damaged. ${AFTER_A_POWER_CUT}`)
  }
  const obstacle = obstacleTo(wanted, parseStamp(await pico.name()))
  if (obstacle) throw new UserError(`${obstacle} ${byDrive}`)

  const hash = hashOfProgram(program)
  if ((await pico.programHash()) === hash) return console.log("The Pico has this build already.")
  await pico.whileStopped(async () => {
    if ((await send(pico, program, byDrive)) === hash) return
    throw new UserError(
      `the program did not arrive whole: its hash differs. Try again, or ${byDrive}`,
    )
  })
  console.log("Updated, and the program's hash checked. The saves are kept.")
}

/** Why the program alone will not do, as the start of a sentence. */
function obstacleTo(wanted: Update["wanted"], found?: Stamp): string | undefined {
  if (!found) return "this Pico was flashed before its settings could be checked. This once,"
  if (found.board !== wanted.board) {
    return `this Pico was flashed as ${quote(found.board)}. Name that with --board; or, to make it ${quote(wanted.board)},`
  }
  if (found.settings !== wanted.settings) return "the firmware's settings have changed, so"
  return wanted.firmware && found.firmware !== wanted.firmware
    ? "this Pico has another firmware than that file, so"
    : undefined
}

/** Returns the hash of what arrived. */
async function send(
  pico: UsbBoard,
  program: Uint8Array,
  byDrive: string,
): Promise<string | undefined> {
  let reported = -1
  try {
    await pico.deploy(program, (share) => {
      const step = Math.floor(share * PROGRESS_STEPS)
      if (step > reported) console.log(`Sending the program: ${(100 * step) / PROGRESS_STEPS}%`)
      reported = step
    })
    return await pico.programHash()
  } catch (error) {
    if (!(error instanceof Unplugged)) throw error
    throw new UserError(
      "the Pico stopped answering half-way, and may have no program until it is updated. " +
        `Switch it off and on, plug it in, and try again; or ${byDrive}`,
    )
  }
}
