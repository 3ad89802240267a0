import type { Program } from "../build/image"
import { buildProgram } from "../build/program"
import type { Project } from "../project"
import type { Board } from "./board"
import { BOARD_ENTRY, entryPoint } from "./entry-point"

/** Compiles the handheld for a board. */
export function buildBoard(project: Project, board: Board): Promise<Program> {
  return buildProgram(project, BOARD_ENTRY, new Map([[BOARD_ENTRY, entryPoint(board)]]))
}
