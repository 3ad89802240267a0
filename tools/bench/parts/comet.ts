import type { Board } from "../../../lib/board"
import { Esp32Handheld } from "../../../sim/panels/esp32-handheld"
import type { OledModule } from "../../../sim/panels/wired-panel"
import { ESP32_ALLOWANCE, FRAMES_A_SECOND } from "../budgets"
import { byteMs } from "../bus-time"
import type { ChipFiles } from "../chip"
import { playOnVm, ratesOnChip, type Session } from "../game/measure"
import { holding } from "../game/presses"
import type { Job } from "../jobs"
import { buildPlainComet } from "../plain-comet"
import { isRp2040, modulesFor, type Plan, timedBoards } from "../plan"
import { busiestSky } from "../positions"
import { profileRows } from "../profile"
import { ChipRig } from "../rigs/chip-rig"
import { esp32Name, nameOf } from "../rigs/stage"
import { median, percentile, type Row, rowsFor } from "../row"

const FRAME = "Comet at its busiest, a frame"
const RATE = "Comet at its busiest, in 99% of seconds"
const PLAY_MS = 20_500
const PLAIN_FRAMES = 10

/** Ops are counted on the timed boards. The frame rate is timed on every RP2040 board and module. */
export function cometJobs(plan: Plan): Job[] {
  const { project, chipFiles } = plan
  if (!project.games.has("comet")) return []
  const session: Session = {
    project,
    launch: { game: "comet", seed: 1, state: busiestSky() },
    press: holding("right", PLAY_MS),
  }
  const jobs: Job[] = timedBoards(plan).map(
    (board) => () => (isRp2040(board) ? opRows(plan, session, board) : esp32Rows(session, board)),
  )
  if (!chipFiles) return jobs
  for (const board of plan.boards.filter(isRp2040)) {
    for (const oled of modulesFor(board)) jobs.push(() => chipRows(session, board, chipFiles, oled))
    if (board.panel.kind === "oled") jobs.push(() => plainRows(plan, board, chipFiles))
  }
  return jobs
}

async function opRows(plan: Plan, session: Session, board: Board): Promise<Row[]> {
  const { frames, countsAFrame, program } = await playOnVm(session, board)
  const row = rowsFor(board.id)
  const busMs = median(frames.map(({ bytes }) => bytes)) * byteMs(board.panel)
  return [
    { ...row(FRAME, median(frames.map(({ ops }) => ops)), "ops"), isScene: true },
    ...(plan.profiles(FRAME) ? profileRows(countsAFrame, program.debug, board.id) : []),
    row("Comet's floor: a frame's bytes on the bus", busMs, "ms"),
  ]
}

async function chipRows(
  session: Session,
  board: Board,
  files: ChipFiles,
  oled?: OledModule,
): Promise<Row[]> {
  const rates = await ratesOnChip(session, board, files, oled)
  return [rateRow(rates, `${nameOf(board, oled)}, emulated`)]
}

function rateRow(rates: number[], where: string, allowance = 1): Row {
  const budget = FRAMES_A_SECOND / allowance
  return { ...rowsFor(where)(RATE, percentile(rates, 0.01), "frames/s", budget), atLeast: true }
}

async function esp32Rows(session: Session, board: Board): Promise<Row[]> {
  const rows: Row[] = []
  for (const oled of modulesFor(board)) {
    const { seconds } = await playOnVm(session, board, Esp32Handheld, oled)
    const rates = seconds.map((second) => second.length)
    rows.push(rateRow(rates, esp32Name(board, oled), ESP32_ALLOWANCE))
  }
  return rows
}

/** The stock drivers have none for a 5110, so the plain way is timed on the OLED. */
async function plainRows({ project }: Plan, board: Board, files: ChipFiles): Promise<Row[]> {
  const rows: Row[] = []
  for (const kHz of [undefined, 400]) {
    const rig = new ChipRig(files, board, await buildPlainComet(project, board, busiestSky(), kHz))
    const frames = rig.watch(/plain-comet/, /^drawFrame$/)
    rig.runUntil(() => frames.length > PLAIN_FRAMES)
    const rate = (1000 * PLAIN_FRAMES) / (frames[PLAIN_FRAMES].at - frames[0].at)
    const what = `The same drawn plainly, ${kHz ? `at ${kHz} kHz` : "as the stock driver starts"}`
    rows.push(rowsFor(`${board.id}, emulated`)(what, rate, "frames/s"))
  }
  return rows
}
