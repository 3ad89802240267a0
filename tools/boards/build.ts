import { BoardHandheld, type BoardHandheldOptions } from "../../sim/panels/board-handheld"
import type { Program } from "../../sim/host/program"
import { buildProgram } from "../build/program"
import { loadVm } from "../build/vm-binary"
import type { Project } from "../project"
import type { Board } from "../../sim/boards/board"
import { BOARD_ENTRY, entryPoint, type Rigging } from "./entry-point"

/** Compiles the handheld for a board. */
export function buildBoard(project: Project, board: Board, rigging?: Rigging): Promise<Program> {
  return buildProgram(project, BOARD_ENTRY, new Map([[BOARD_ENTRY, entryPoint(board, rigging)]]))
}

/** Powers a board's program up on the desktop's VM, wired to a model of its panel. */
export async function boardOnVm(
  project: Project,
  board: Board,
  options: Omit<BoardHandheldOptions, "vm" | "program" | "panel"> = {},
): Promise<BoardHandheld> {
  const { bytes } = await buildBoard(project, board, { launch: true, busShim: true })
  return new BoardHandheld({ vm: loadVm(), program: bytes, panel: board.panel, ...options })
}
