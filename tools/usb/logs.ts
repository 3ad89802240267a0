import { setTimeout as sleep } from "node:timers/promises"
import { printable, UserError } from "../../lib/errors"
import { findBoards, hashOfProgram } from "../../lib/usb/board"
import { Bus } from "../../lib/usb/bus"
import { type Build, followLog, introduce } from "../../lib/usb/log"
import { type Port, Unplugged } from "../../lib/usb/port"
import { buildBoard } from "../boards/build"
import { boardIds, loadBoard } from "../boards/load"
import { loadProject } from "../project"
import { findPort, openPort, withBoard } from "./ports"

interface LogsOptions {
  port?: string
  board?: string
  restart?: boolean
}

const POLL_MS = 250
const RESTART_LIMIT_MS = 20_000

export async function showLogs(options: LogsOptions): Promise<void> {
  if (options.board !== undefined) await loadBoard(options.board)
  const path = await findPort(options.port)
  if (options.restart) await withBoard(path, (board) => board.reset())
  let port = await (options.restart ? whenBack(options.port, RESTART_LIMIT_MS) : openPort(path))
  for (;;) {
    try {
      await follow(port, options.board)
    } catch (error) {
      // It waits only where someone can stop it.
      if (!(error instanceof Unplugged) || !process.stdin.isTTY) throw error
    } finally {
      await port.close()
    }
    console.log("The board has gone. Plug it in to go on, or press Ctrl+C.")
    port = await whenBack(options.port, Infinity)
  }
}

async function follow(port: Port, namedBoard?: string): Promise<never> {
  const bus = new Bus(port)
  const { build, lines } = await introduce(await findBoards(bus), (id) => buildFor(namedBoard, id))
  console.log(lines.join("\n"))
  return followLog(bus, build, console.log)
}

/** A log is worth reading even when the sources do not compile. */
async function buildFor(named?: string, flashedAs?: string): Promise<Build | undefined> {
  try {
    const project = loadProject()
    const usual = await loadBoard(project.board)
    const other = flashedAs !== usual.id && boardIds(project).find((id) => id === flashedAs)
    const id = named ?? other
    const board = id ? await loadBoard(id) : usual
    const { bytes, debug } = await buildBoard(project, board)
    return { board: board.id, hash: hashOfProgram(bytes), debug }
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    console.log(`The project does not build: ${printable(error.message)}`)
    return undefined
  }
}

/** A port that has just appeared may be closed to us for a moment, so any refusal is waited out. */
async function whenBack(named: string | undefined, limitMs: number): Promise<Port> {
  for (let waited = 0; ; waited += POLL_MS) {
    await sleep(POLL_MS)
    try {
      return await openPort(await findPort(named))
    } catch (error) {
      if (!(error instanceof UserError) || waited >= limitMs) throw error
    }
  }
}
