import { BoardHandheld, type BoardHandheldOptions } from "../../sim/panels/board-handheld"
import { Esp32Handheld } from "../../sim/panels/esp32-handheld"
import { buildProgram, type BuiltProgram } from "../build/program"
import { loadVm } from "../build/vm-binary"
import { imageRoom } from "../flash/image-room"
import type { Project } from "../project"
import type { Board } from "../../lib/board"
import { BOARD_ENTRY, entryPoint, type Rigging } from "./entry-point"

/** Compiles the handheld for a board. */
export function buildBoard(
  project: Project,
  board: Board,
  rigging?: Rigging,
): Promise<BuiltProgram> {
  const entry = new Map([[BOARD_ENTRY, entryPoint(board, rigging)]])
  return buildProgram(project, BOARD_ENTRY, entry, imageRoom(board))
}

type PowerOnOptions = Omit<BoardHandheldOptions, "vm" | "program" | "panel">

/** Powers a board's program up on the desktop's VM, wired to a model of its panel. */
export async function boardOnVm(
  project: Project,
  board: Board,
  options: PowerOnOptions = {},
): Promise<BoardHandheld> {
  return new BoardHandheld({ ...(await shimmed(project, board)), ...options })
}

/** The same, with the timing of the ESP32 firmware's main loop. */
export async function boardOnEsp32Loop(
  project: Project,
  board: Board,
  options: PowerOnOptions = {},
): Promise<Esp32Handheld> {
  return new Esp32Handheld({ ...(await shimmed(project, board)), ...options })
}

async function shimmed(project: Project, board: Board): Promise<BoardHandheldOptions> {
  const { bytes } = await buildBoard(project, board, { launch: true, busShim: true })
  return { vm: loadVm(), program: bytes, panel: board.panel }
}
