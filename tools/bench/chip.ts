import { I2C_CLOCKS_A_BYTE, SPI_CLOCKS_A_BYTE } from "../../sim/chip/buses"
import { UserError } from "../../sim/errors"
import { BoardHandheld } from "../../sim/panels/board-handheld"
import { type Board, i2cKHz } from "../../sim/boards/board"
import { loadBoard } from "../boards/load"
import { loadVm } from "../build/vm-binary"
import { readBytes } from "../files"
import type { Project } from "../project"
import { BASELINE_STEP_MS, buildBaseline } from "./baseline/plain-snake"
import type { ChipFiles } from "./chip-rig"
import {
  countLostTaps,
  timeBaseline,
  timeMenus,
  timeSlides,
  timeSnake,
  type Trial,
} from "./chip-trials"
import { type Row, rowsFor } from "./row"

export type { ChipFiles }

type Budgets = Partial<
  Record<"median" | "worst" | "worstHeldAt" | "late" | "response" | "frameRate" | "speedUp", number>
>

const BUDGETS: Record<string, Budgets> = {
  "pico-5110": { median: 4, worst: 7, worstHeldAt: 11.6, late: 4, response: 25, speedUp: 20 },
  "pico-oled": { median: 6, worst: 10, worstHeldAt: 18.2, speedUp: 20 },
  "pico-lcd114": { frameRate: 20 },
}
/** What the RP2040's divider makes of the speed that each driver asks for. */
const SPI_HZ = { pcd8544: 125e6 / 32, st7789: 125e6 / 4 }
const OVERCLOCKED_KHZ = 1000
const BASELINE_STEPS = 5
/** Enough for the slowest kind of step: a meal that brings a bonus creature, with a collection. */
const SNAKE_STEPS = 1000
const PRESSES = 100
const BOOT_ROM_SIZE = 16384

/** The files that BRICK_FIRMWARE and BRICK_BOOTROM name, or undefined if either is not set. */
export function chipFilesFromEnv(): ChipFiles | undefined {
  const { BRICK_FIRMWARE, BRICK_BOOTROM } = process.env
  return BRICK_FIRMWARE && BRICK_BOOTROM ? readChipFiles(BRICK_FIRMWARE, BRICK_BOOTROM) : undefined
}

export function readChipFiles(firmware: string, bootRom: string): ChipFiles {
  const files = { firmware: readBytes(firmware), bootRom: readBytes(bootRom) }
  if (files.bootRom.length !== BOOT_ROM_SIZE) {
    throw new UserError(
      `the boot ROM is ${files.bootRom.length} bytes. Give the RP2040's, as ${BOOT_ROM_SIZE} raw bytes.`,
    )
  }
  return files
}

/** The value that this share of the values do not exceed. */
function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]
}

function row(
  what: string,
  board: string,
  measured: number,
  unit: string,
  budget?: number,
  heldAt?: number,
): Row {
  return rowsFor(board)(what, Math.round(measured * 100) / 100, unit, budget, heldAt)
}

/** Times the program and the baseline on the emulated Pico. It takes minutes. */
export async function measureOnChip(
  project: Project,
  files: ChipFiles,
  onProgress: (doing: string) => void = () => {},
): Promise<Row[]> {
  const oled = await loadBoard("pico-oled")
  const trialOn = (board: Board): Trial => {
    onProgress(`Emulating ${board.id}`)
    return { project, files, board }
  }
  const baseline = trialOn(oled)
  const slowMs = percentile(await timeBaseline(baseline, undefined, BASELINE_STEPS), 0.5)
  const fastMs = percentile(await timeBaseline(baseline, 400, BASELINE_STEPS), 0.5)

  const rows = [
    row("Baseline Snake step, default bus", oled.id, slowMs, "ms"),
    row("Baseline Snake step, 400 kHz", oled.id, fastMs, "ms"),
  ]
  for (const id of Object.keys(BUDGETS)) {
    const trial = trialOn(await loadBoard(id))
    rows.push(...(await snakeRows(trial, slowMs)), ...(await buttonRows(trial)))
  }
  const panel = { ...oled.panel, kHz: OVERCLOCKED_KHZ }
  rows.push(...(await snakeRows(trialOn({ ...oled, id: `${oled.id}, 1 MHz`, panel }), slowMs)))
  return rows
}

async function snakeRows(trial: Trial, baselineMs: number): Promise<Row[]> {
  const { id, panel } = trial.board
  const budgets = BUDGETS[id] ?? {}
  const steps = await timeSnake(trial, SNAKE_STEPS)
  const took = steps.map((step) => step.took)
  const median = percentile(took, 0.5)
  const msAByte =
    panel.kind === "oled"
      ? I2C_CLOCKS_A_BYTE / Number(i2cKHz(panel))
      : (1000 * SPI_CLOCKS_A_BYTE) / SPI_HZ[panel.kind]
  const floor =
    percentile(
      steps.map((step) => step.bytes),
      0.5,
    ) * msAByte
  return [
    row("100-cell Snake step to last byte, median", id, median, "ms", budgets.median),
    row("100-cell Snake step to last byte, 98%", id, percentile(took, 0.98), "ms"),
    row(
      "100-cell Snake step to last byte, worst",
      id,
      Math.max(...took),
      "ms",
      budgets.worst,
      budgets.worstHeldAt,
    ),
    row("Floor: the bus alone, for the median step", id, floor, "ms"),
    {
      ...row(
        "Speed against the default baseline",
        id,
        baselineMs / median,
        "times",
        budgets.speedUp,
      ),
      atLeast: true,
    },
    row(
      "Snake step after it is due, worst",
      id,
      Math.max(...steps.map((step) => step.late)),
      "ms",
      budgets.late,
    ),
  ]
}

async function buttonRows(trial: Trial): Promise<Row[]> {
  const { id } = trial.board
  const { response, frameRate } = BUDGETS[id]
  const menu = await timeMenus(trial, PRESSES)
  const { responses, frameGaps } = await timeSlides(trial, PRESSES)
  return [
    row("Button to panel in menus, 99%", id, percentile(menu, 0.99), "ms", response),
    row("Button to panel in 2048, 99%", id, percentile(responses, 0.99), "ms", response),
    {
      ...row(
        "2048 slide, at its slowest frame",
        id,
        1000 / Math.max(...frameGaps),
        "frames/s",
        frameRate,
      ),
      atLeast: true,
    },
    row(
      `20 ms taps lost, of ${2 * PRESSES}`,
      id,
      await countLostTaps(trial, 2 * PRESSES),
      "taps",
      0,
    ),
  ]
}

/** The baseline's cost that needs no emulator: ops and bus bytes a step, on the desktop's VM. */
export async function measureBaselineOnVm(project: Project): Promise<Row[]> {
  const board = await loadBoard("pico-oled")
  const { bytes } = await buildBaseline(project, board, { busShim: true })
  const handheld = new BoardHandheld({ vm: loadVm(), program: bytes, panel: board.panel })
  handheld.run(2000)
  const [ops, busBytes] = [handheld.ops, handheld.busBytes]
  handheld.run(BASELINE_STEPS * BASELINE_STEP_MS)
  return [
    row("Baseline Snake step", board.id, Math.round((handheld.ops - ops) / BASELINE_STEPS), "ops"),
    row(
      "Baseline Snake step",
      board.id,
      (handheld.busBytes - busBytes) / BASELINE_STEPS,
      "bus bytes",
    ),
  ]
}
