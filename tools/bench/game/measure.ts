import type { Board } from "../../../sim/boards/board"
import { type Launch, launchRecords } from "../../../sim/host/handheld"
import type { Program } from "../../../sim/host/program"
import { SLICE_OPS, watchSlices } from "../../../sim/host/slices"
import { BoardHandheld } from "../../../sim/panels/board-handheld"
import type { Saves } from "../../../sim/saves/flash-store"
import { liveHeap } from "../../../sim/vm/meters"
import { BOARD_ENTRY, entryPoint } from "../../boards/entry-point"
import { buildProgram } from "../../build/program"
import { loadVm } from "../../build/vm-binary"
import type { Project } from "../../project"
import { HEAP_BYTES } from "../budgets"
import type { ChipFiles } from "../chip"
import { profileRows } from "../profile"
import { ChipRig } from "../rigs/chip-rig"
import { VmRig } from "../rigs/vm-rig"
import { median, percentile, type Row, rowsFor } from "../row"
import { frameMs, framesDrawn, type FrameWork } from "./estimate"
import type { Pressing } from "./presses"
import { GameWatch } from "./watch"

/** One game, and how it is to be played. */
export interface Session {
  project: Project
  launch: Launch
  saves?: Saves
  press: Pressing
  /** In place of the game's own. */
  frameRate?: number
}

const HEAP_EVERY_FRAMES = 8

/** The board's program, with a function that is called just before each of a game's drawings. */
function build({ project, frameRate }: Session, board: Board, busShim: boolean): Promise<Program> {
  const marks = `import { _twinMessage } from "@devicescript/core"
import { Game } from "../core/contract"
import { GAMES } from "./games"

function markDrawings(game: Game): void {
  const draw = game.draw
  game.draw = async function markedDraw(whole: boolean): Promise<void> {
    ${busShim ? 'await _twinMessage("bench/draw", "")' : ""}
    await draw(whole)
  }
  ${frameRate ? `game.frameRate = ${frameRate}` : ""}
}
for (const game of GAMES) markDrawings(game)
`
  const sources = new Map([
    [BOARD_ENTRY, `${entryPoint(board, { launch: true, busShim })}import "./marks"\n`],
    ["src/generated/marks.ts", marks],
  ])
  return buildProgram(project, BOARD_ENTRY, sources)
}

/** What a game costs on a board's own program, on the VM, and then its busiest functions. */
export async function gameOnVm(session: Session, board: Board): Promise<[Row[], Row[]]> {
  const program = await build(session, board, true)
  const { launch, saves } = session
  const { panel } = board
  const handheld = new BoardHandheld({ vm: loadVm(), program: program.bytes, panel, launch, saves })
  const rig = new VmRig(handheld, program)
  const watch = new GameWatch(rig)

  const drawings: FrameWork[] = []
  let atStart: { slices: { longest: number }; counts: Uint32Array } | undefined
  let peakHeap = 0
  handheld.on("message", ({ topic }) => {
    if (topic !== "bench/draw") return
    const { now, ops, opsAtYield } = rig
    drawings.push({ at: now, tickOps: ops - opsAtYield, ops: opsAtYield, bytes: handheld.busBytes })
  })
  let heapReadAt = -Infinity
  handheld.on("yielded", () => {
    if (!watch.hasStarted) return
    atStart ??= { slices: watchSlices(handheld), counts: rig.counts.slice() }
    if (drawings.length < heapReadAt + HEAP_EVERY_FRAMES) return
    heapReadAt = drawings.length
    peakHeap = Math.max(peakHeap, liveHeap(handheld.vm))
  })
  session.press(watch)

  // Each drawing has held running totals so far.
  const work = drawings.slice(0, -1).map(({ at, tickOps, ops, bytes }, index) => {
    const next = drawings[index + 1]
    return { at, tickOps, ops: next.ops - ops, bytes: next.bytes - bytes }
  })
  const frames = watch.inPlay(work)
  const rates = watch.seconds(work).map((second) => framesDrawn(second, panel))
  const row = rowsFor(board.id)
  const spread = (what: string, values: number[], unit: string): Row[] => [
    row(`${what}, median`, median(values), unit),
    row(`${what}, worst`, percentile(values, 1), unit),
  ]
  const rows = [
    row("Frames played", frames.length, "frames"),
    ...spread(
      "Ops a frame",
      frames.map(({ ops }) => ops),
      "ops",
    ),
    ...spread(
      "A frame on a Pico, estimated",
      frames.map((frame) => frameMs(frame, panel)),
      "ms",
    ),
    ...rateRows("Frame rate to expect", board.id, rates),
    row("Longest slice", atStart?.slices.longest ?? NaN, "ops", SLICE_OPS),
    row("Live heap at its peak", peakHeap, "bytes", HEAP_BYTES),
  ].filter(({ measured }) => !Number.isNaN(measured))
  const counts = rig.counts.map((count, offset) => count - (atStart?.counts[offset] ?? 0))
  const aFrame = Array.from(counts, (count) => count / drawings.length)
  return [rows, profileRows(aFrame, program.debug, board.id, "ops a frame")]
}

/** The drawings in each second of play on the emulated Pico. */
export async function ratesOnChip(
  session: Session,
  board: Board,
  files: ChipFiles,
): Promise<number[]> {
  const saves = new Map([...(session.saves ?? []), ...launchRecords(session.launch)])
  const rig = new ChipRig(files, board, await build(session, board, false), saves)
  const drawings = rig.watch(/generated\/marks/, /^markedDraw$/)
  const watch = new GameWatch(rig)
  session.press(watch)
  return watch.seconds(drawings).map((second) => second.length)
}

export function rateRows(what: string, where: string, rates: number[]): Row[] {
  if (!rates.length) return []
  const row = rowsFor(where)
  return [
    row(`${what}, median second`, median(rates), "frames/s"),
    row(`${what}, slowest second`, Math.min(...rates), "frames/s"),
  ]
}
