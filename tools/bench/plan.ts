import type { Board } from "../../lib/board"
import type { OledModule } from "../../sim/panels/wired-panel"
import { moduleOf } from "../boards/modules"
import type { Project } from "../project"
import type { ChipFiles } from "./chip"
import type { Job } from "./jobs"
import type { Row } from "./row"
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
export const ONE_PICO_A_PANEL = ["pico-5110", "pico-oled", "pico-lcd114"]
export const TIMED_PICOS = [...ONE_PICO_A_PANEL, "picosystem"]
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

/** A job for each timed Pico on the VM, where scenes are counted in ops. */
export function vmJobs(plan: Plan, measure: (stage: Stage<VmRig>) => Row[]): Job[] {
  return timedBoards(plan)
    .filter(isRp2040)
    .map((board) => async () => measure(await onVm(plan.project, board)))
}

/** A job for each timed Pico on the emulator, or none without it. */
export function chipJobs(plan: Plan, measure: (stage: Stage) => Row[]): Job[] {
  const { project, chipFiles } = plan
  if (!chipFiles) return []
  return timedBoards(plan)
    .filter(isRp2040)
    .map((board) => async () => measure(await onChip(project, board, chipFiles)))
}

/** A job for each timed ESP32 and module, on the VM with that firmware's loop. */
export function esp32Jobs(plan: Plan, measure: (stage: Stage) => Row[]): Job[] {
  return timedBoards(plan)
    .filter((board) => !isRp2040(board))
    .flatMap((board) =>
      modulesFor(board).map(
        (oled) => async () => measure(await onEsp32Loop(plan.project, board, oled)),
      ),
    )
}

/** A job for each panel driver, on the VM. */
export function driverJobs(plan: Plan, measure: (stage: Stage<VmRig>) => Row[]): Job[] {
  const boards = [...timedBoards(plan), ...plan.boards]
  return boards
    .filter((board, at) => at === boards.findIndex(({ panel }) => panel.kind === board.panel.kind))
    .flatMap((board) =>
      modulesFor(board).map((oled) => async () => measure(await onVm(plan.project, board, oled))),
    )
}
