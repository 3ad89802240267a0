import type { Board } from "../../lib/board"
import type { OledModule } from "../../sim/panels/wired-panel"
import { moduleOf } from "../boards/modules"
import type { Project } from "../project"
import type { ChipFiles } from "./chip"
import { onChip, onEsp32Loop, onVm, type Stage } from "./rigs/stage"
import type { VmRig } from "./rigs/vm-rig"
import type { Leg } from "./tour/route"

/** What one run of the benchmark is to measure, and on what. */
export interface Plan {
  project: Project
  /** Every stock board, or the one that was asked for. */
  boards: Board[]
  chipFiles?: ChipFiles
  /** Undefined for the whole tour. */
  legs?: Leg[]
  soakHours: number
  /** Lists every scene, and not only those that are over a ceiling or a budget. */
  listsScenes: boolean
  /** Whether a scene is to be profiled. */
  profiles: (scene: string) => boolean
}

/** A Pico with each kind of panel that has budgets. */
export const TIMED_PICOS = ["pico-5110", "pico-oled", "pico-lcd114"]
const TIMED_ESP32S = ["esp32-5110", "esp32c3-oled"]
const SH1106: OledModule = { controller: "sh1106", address: 0x3c }

export const isRp2040 = (board: Board): boolean => moduleOf(board).chip === "rp2040"

export function timedBoards({ boards }: Plan): Board[] {
  if (boards.length === 1) return boards
  return [...TIMED_PICOS, ...TIMED_ESP32S].flatMap((id) => boards.filter((of) => of.id === id))
}

/** The modules that are sold for a board's panel and need different drivers. */
export function modulesFor({ panel }: Board): (OledModule | undefined)[] {
  return panel.kind === "oled" && !panel.controller ? [undefined, SH1106] : [undefined]
}

/** Where scenes are counted in ops. */
export async function* vmStages(plan: Plan): AsyncGenerator<Stage<VmRig>> {
  for (const board of timedBoards(plan).filter(isRp2040)) yield await onVm(plan.project, board)
}

export async function* chipStages(plan: Plan): AsyncGenerator<Stage> {
  if (!plan.chipFiles) return
  for (const board of timedBoards(plan).filter(isRp2040)) {
    yield await onChip(plan.project, board, plan.chipFiles)
  }
}

export async function* esp32Stages(plan: Plan): AsyncGenerator<Stage> {
  for (const board of timedBoards(plan).filter((board) => !isRp2040(board))) {
    for (const oled of modulesFor(board)) yield await onEsp32Loop(plan.project, board, oled)
  }
}

/** A stage for each driver, on the VM. */
export async function* driverStages(plan: Plan): AsyncGenerator<Stage<VmRig>> {
  const kinds = new Set<string>()
  for (const board of [...timedBoards(plan), ...plan.boards]) {
    if (kinds.has(board.panel.kind)) continue
    kinds.add(board.panel.kind)
    for (const oled of modulesFor(board)) yield await onVm(plan.project, board, oled)
  }
}
