import type { Board } from "../../../lib/board"
import type { Program } from "../../../lib/program"
import { BoardHandheld } from "../../../sim/panels/board-handheld"
import { Esp32Handheld } from "../../../sim/panels/esp32-handheld"
import type { OledModule } from "../../../sim/panels/wired-panel"
import type { Saves } from "../../../lib/saves/flash-store"
import { BOARD_ENTRY, entryPoint } from "../../boards/entry-point"
import { buildProgram } from "../../build/program"
import { loadVm } from "../../build/vm-binary"
import type { Project } from "../../project"
import type { ChipFiles } from "../chip"
import { ChipRig } from "./chip-rig"
import type { Rig } from "./rig"
import { VmRig } from "./vm-rig"

/** A board, and something to run its program on. */
export interface Stage<R extends Rig = Rig> {
  project: Project
  board: Board
  program: Program
  /** For a row's "Where". */
  name: string
  powerOn(saves?: Saves): R
}

const FIXED_SEEDS = `import { fixSeeds } from "../shell/playing/seeds"
fixSeeds(1)
`

/** The program that is flashed, but that it deals the same games on every run. */
function buildForBench(project: Project, board: Board, busShim: boolean): Promise<Program> {
  const source = FIXED_SEEDS + entryPoint(board, { busShim })
  const frontDoorFirst = { ...project, start: undefined }
  return buildProgram(frontDoorFirst, BOARD_ENTRY, new Map([[BOARD_ENTRY, source]]))
}

export function nameOf(board: Board, oled?: OledModule): string {
  return board.id + (oled ? `, ${oled.controller.toUpperCase()}` : "")
}

export function esp32Name(board: Board, oled?: OledModule): string {
  return `${nameOf(board, oled)}, 10 ms loop`
}

export async function onVm(
  project: Project,
  board: Board,
  oled?: OledModule,
  Host = BoardHandheld,
): Promise<Stage<VmRig>> {
  const program = await buildForBench(project, board, true)
  const options = { vm: loadVm(), program: program.bytes, panel: board.panel, oled }
  return {
    project,
    board,
    program,
    name: nameOf(board, oled),
    powerOn: (saves) => new VmRig(new Host({ ...options, saves }), program),
  }
}

export async function onEsp32Loop(
  project: Project,
  board: Board,
  oled?: OledModule,
): Promise<Stage> {
  const stage = await onVm(project, board, oled, Esp32Handheld)
  return { ...stage, name: esp32Name(board, oled) }
}

export async function onChip(project: Project, board: Board, files: ChipFiles): Promise<Stage> {
  const program = await buildForBench(project, board, false)
  return {
    project,
    board,
    program,
    name: `${board.id}, emulated`,
    powerOn: (saves) => new ChipRig(files, board, program, saves),
  }
}
