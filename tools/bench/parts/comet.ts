import { type Board, i2cKHz } from "../../../lib/board"
import { I2C_CLOCKS_A_BYTE, SPI_CLOCKS_A_BYTE } from "../../../sim/chip/buses"
import { Esp32Handheld } from "../../../sim/panels/esp32-handheld"
import { ESP32_ALLOWANCE, FRAMES_A_SECOND } from "../budgets"
import type { ChipFiles } from "../chip"
import { playOnVm, ratesOnChip, type Session } from "../game/measure"
import { holding } from "../game/presses"
import { buildPlainComet } from "../plain-comet"
import { isRp2040, modulesFor, type Plan, timedBoards } from "../plan"
import { busiestSky } from "../positions"
import { profileRows } from "../profile"
import { ChipRig } from "../rigs/chip-rig"
import { esp32Name } from "../rigs/stage"
import { median, percentile, type Row, rowsFor } from "../row"

const FRAME = "Comet at its busiest, a frame"
const RATE = "Comet at its busiest, in 99% of seconds"
const PLAY_MS = 20_500
const PLAIN_FRAMES = 10
/** What the RP2040's divider makes of the speed that each driver asks for. */
const SPI_KHZ = { pcd8544: 125_000 / 32, "oled-spi": 125_000 / 32, st7789: 125_000 / 4 }

export async function cometRows(plan: Plan): Promise<Row[]> {
  const { project, chipFiles } = plan
  if (!project.games.has("comet")) return []
  const session: Session = {
    project,
    launch: { game: "comet", seed: 1, state: busiestSky() },
    press: holding("right", PLAY_MS),
  }
  const rows: Row[] = []
  for (const board of timedBoards(plan)) {
    if (!isRp2040(board)) {
      rows.push(...(await esp32Rows(session, board)))
      continue
    }
    const { frames, countsAFrame, program } = await playOnVm(session, board)
    const row = rowsFor(board.id)
    rows.push({ ...row(FRAME, median(frames.map(({ ops }) => ops)), "ops"), isScene: true })
    if (plan.profiles(FRAME)) rows.push(...profileRows(countsAFrame, program.debug, board.id))
    const busMs = median(frames.map(({ bytes }) => bytes)) * byteMs(board)
    rows.push(row("Comet's floor: a frame's bytes on the bus", busMs, "ms"))
    if (!chipFiles) continue
    rows.push(rateRow(await ratesOnChip(session, board, chipFiles), `${board.id}, emulated`))
    if (board.panel.kind === "oled") rows.push(...(await plainRows(plan, board, chipFiles)))
  }
  return rows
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

function byteMs({ panel }: Board): number {
  if (panel.kind === "oled") return I2C_CLOCKS_A_BYTE / Number(i2cKHz(panel))
  return SPI_CLOCKS_A_BYTE / SPI_KHZ[panel.kind]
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
