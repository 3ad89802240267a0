import { Handheld } from "../../sim/host/handheld"
import { startProfile } from "../../sim/vm/meters"
import type { OledModule } from "../../sim/panels/wired-panel"
import type { Board } from "../../sim/boards/board"
import { boardOnVm, buildBoard } from "../boards/build"
import { codeSize } from "../../sim/host/program"
import { buildSimulator } from "../build/program"
import { codeByFolder, SIZE_BUDGETS } from "../build/sizes"
import { loadVm } from "../build/vm-binary"
import type { Project } from "../project"
import { type Burst, Meter } from "./meter"
import { press } from "./navigate"
import { opsByFunction } from "./profile"
import { anHourOfPlay } from "./ordinary-play"
import { median, type Row, rowsFor } from "./row"
import { moves2048, readEveryPage, snakeSteps, type Stage, stillness, storyTurns } from "./scenes"
import { soak, type SoakResult } from "./soak"

// Every budget that does not depend on a chip's speed, with the way that it is measured.

const SLICE_OPS = 4000
const PAGE_OPS = 3200
const HEAP_BYTES = 20 * 1024
const SH1106: OledModule = { controller: "sh1106", address: 0x3c }
const DRAWS_TEXT = /^src\/ui\/(text|pager|frame)\.ts$/
const TITLES = { "tail-bite": "Tail Bite", snake: "Snake II", "2048": "2048" }
const BOARD_SOAK_MS = 20 * 60_000

/** Where a budget is not met, the best figure so far. docs/figures.md has the reason for each. */
const HELD_AT = {
  sh1106Step: { "tail-bite": 994, snake: 943 },
  st7789Step: { "tail-bite": 879, snake: 828 },
  storyPage: 4780,
  firstHourWrites: 63,
}

const titlesOf = ({ games }: Project): string[] =>
  Object.entries(TITLES).flatMap(([id, title]) => (games.has(id) ? [title] : []))
const opsOf = (bursts: Burst[]): number[] => bursts.map((burst) => burst.ops)
const most = (bursts: Burst[]): number => (bursts.length ? Math.max(...opsOf(bursts)) : NaN)

export async function sizeRows(project: Project, boards: Board[]): Promise<Row[]> {
  const built = []
  for (const board of boards) built.push({ id: board.id, ...(await buildBoard(project, board)) })
  const [mostCode] = built.toSorted((a, b) => codeSize(b.bytes) - codeSize(a.bytes))
  const [largest] = built.toSorted((a, b) => b.bytes.length - a.bytes.length)
  const simulator = await buildSimulator(project)
  const row = rowsFor(mostCode.id)
  return [
    rowsFor("simulator")("Code", codeSize(simulator.bytes), "bytes", SIZE_BUDGETS.simulatorCode),
    row("Code, largest board", codeSize(mostCode.bytes), "bytes", SIZE_BUDGETS.boardCode),
    ...codeByFolder(mostCode).map(([folder, size]) => row(`  ${folder}`, size, "bytes")),
    rowsFor(largest.id)(
      "Whole image, largest board",
      largest.bytes.length,
      "bytes",
      SIZE_BUDGETS.image,
    ),
  ]
}

/** The op counts of one board for each controller. Boards with the same one run the same code. */
export async function panelRows(project: Project, boards: Board[]): Promise<Row[]> {
  const rows: Row[] = []
  for (const board of new Map(boards.map((board) => [board.panel.kind, board])).values()) {
    rows.push(...(await boardRows(project, board)))
    if (board.panel.kind === "oled") rows.push(...(await boardRows(project, board, SH1106)))
  }
  return rows
}

async function boardRows(project: Project, board: Board, oled?: OledModule): Promise<Row[]> {
  const stage: Stage = {
    project,
    powerOn: async (launch) => (await boardOnVm(project, board, { launch, oled })).boot(),
  }
  const hasColour = board.panel.kind === "st7789"
  const stepHeldAt = hasColour ? HELD_AT.st7789Step : oled && HELD_AT.sh1106Step
  const row = rowsFor(oled ? `${board.id}, SH1106` : board.id)
  const rows: Row[] = []

  for (const mode of (["tail-bite", "snake"] as const).filter((game) => project.games.has(game))) {
    const [short, middling, long] = [
      await snakeSteps(stage, mode, 4),
      await snakeSteps(stage, mode, 100),
      await snakeSteps(stage, mode, 170),
    ]
    const medians = [short, middling, long].map((steps) => median(opsOf(steps)))
    rows.push(
      row(`Step of ${mode}, median`, Math.max(...medians), "ops", 800, stepHeldAt?.[mode]),
      row("  length 170 against length 4", Math.abs(medians[2] / medians[0] - 1) * 100, "%", 10),
      row("  sent, at length 100", median(middling.map((step) => step.busBytes)), "bytes"),
    )
  }
  if (project.games.has("2048")) {
    const moves = await moves2048(stage)
    rows.push(
      // The press's work includes a first frame, which is the second frame over again.
      row(
        "2048 move",
        Math.max(...moves.map(([press, next]) => press.ops - next.ops)),
        "ops",
        2500,
      ),
      row("  with its first frame", most(moves.map(([press]) => press)), "ops"),
      row("2048 frame", most(moves.flatMap((frames) => frames.slice(1))), "ops", 1500),
    )
  }
  const reader = await stage.powerOn()
  const meter = new Meter(reader)
  const turns: Burst[] = []
  readEveryPage(reader, titlesOf(project), (key) => {
    turns.push(...meter.framesDuring(() => press(reader, `${key} wait:200`)))
  })
  rows.push(row("Page of text, press to last byte", most(turns), "ops"))
  if (project.stories.length) {
    const work = await storyTurns(stage)
    rows.push(
      row(
        "Page of a story, press to last byte",
        most(work.filter((burst) => burst.busBytes)),
        "ops",
        PAGE_OPS,
      ),
      row(
        "  drawing its next page ahead",
        most(work.filter((burst) => !burst.busBytes)),
        "ops",
        PAGE_OPS,
        HELD_AT.storyPage,
      ),
    )
  }
  const still = await stillness(stage)
  const soaked = soak([await stage.powerOn({ seed: 1 })], 1, BOARD_SOAK_MS)
  return [
    ...rows,
    row("Still screen", still.ops, "ops a second", 1500),
    row("  sent", still.busBytes, "bytes a second", 0),
    row("Longest slice", soaked.longestSlice, "ops", SLICE_OPS),
    row("Live heap at its peak", soaked.peakHeap, "bytes", hasColour ? undefined : HEAP_BYTES),
  ]
}

/** The ops that draw a page, which are the same on every board. */
export async function textRows(project: Project): Promise<Row[]> {
  const { bytes, debug } = await buildSimulator(project)
  const handheld = new Handheld({ vm: loadVm(), program: bytes }).boot()
  const counts = startProfile(handheld.vm)
  const pages: number[] = []
  readEveryPage(handheld, titlesOf(project), (key) => {
    counts.fill(0)
    press(handheld, key)
    const drawing = opsByFunction(counts, debug).filter(({ path }) => DRAWS_TEXT.test(path))
    pages.push(drawing.reduce((sum, { ops }) => sum + ops, 0))
  })
  return [rowsFor("simulator")("Drawing a page of text", Math.max(...pages), "ops", PAGE_OPS)]
}

export async function wearRows(project: Project): Promise<Row[]> {
  if (!["tail-bite", "snake", "2048"].every((game) => project.games.has(game))) return []
  const { bytes } = await buildSimulator(project)
  const handheld = new Handheld({ vm: loadVm(), program: bytes, launch: { seed: 1, trace: true } })
  const first = anHourOfPlay(handheld.boot())
  const next = anHourOfPlay(handheld)
  const row = rowsFor("simulator")
  return [
    row("Flash writes in an hour of play", next.writes, "writes", 60),
    row(
      "  in the first, with no top scores yet",
      first.writes,
      "writes",
      60,
      HELD_AT.firstHourWrites,
    ),
    row("  with a move or a step", first.writesInPlay + next.writesInPlay, "writes", 0),
  ]
}

export function soakRows(
  name: string,
  { presses, longestSlice, peakHeap, heapGrowth }: SoakResult,
): Row[] {
  const row = rowsFor("simulator")
  return [
    row(name, presses, "presses"),
    row("  longest slice", longestSlice, "ops", SLICE_OPS),
    row("  live heap at its peak", peakHeap, "bytes", HEAP_BYTES),
    row("  heap growth", heapGrowth, "bytes", 0),
  ]
}
