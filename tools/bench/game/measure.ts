import type { Board } from "../../../lib/board"
import { toText } from "../../../lib/bytes"
import { type Launch, launchRecords } from "../../../sim/host/handheld"
import type { Program } from "../../../lib/program"
import { watchSlices } from "../../../sim/host/slices"
import { BoardHandheld } from "../../../sim/panels/board-handheld"
import type { OledModule } from "../../../sim/panels/wired-panel"
import type { Saves } from "../../../lib/saves/flash-store"
import { BOARD_ENTRY, entryPoint } from "../../boards/entry-point"
import { buildProgram } from "../../build/program"
import { loadVm } from "../../build/vm-binary"
import type { Project } from "../../project"
import type { ChipFiles } from "../chip"
import { watchHeap } from "../heap"
import { ChipRig } from "../rigs/chip-rig"
import { VmRig } from "../rigs/vm-rig"
import type { Pressing } from "./presses"
import { TimedPico } from "./timed-pico"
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

/** The board's program, with a function that is called just before each of a game's drawings. */
function build({ project, frameRate }: Session, board: Board, busShim: boolean): Promise<Program> {
  const marks = `import { _twinMessage } from "@devicescript/core"
import { Game } from "../core/contract"
import { GAMES } from "./games"

function markDrawings(game: Game): void {
  ${frameRate ? `game.frameRate = ${frameRate}` : ""}
  const rate = "" + game.frameRate
  const draw = game.draw
  game.draw = async function markedDraw(whole: boolean): Promise<void> {
    ${busShim ? 'await _twinMessage("bench/draw", rate)' : ""}
    await draw(whole)
  }
}
for (const game of GAMES) markDrawings(game)
`
  const sources = new Map([
    [BOARD_ENTRY, `${entryPoint(board, { launch: true, busShim })}import "./marks"\n`],
    ["src/generated/marks.ts", marks],
  ])
  return buildProgram(project, BOARD_ENTRY, sources)
}

/** The work from one drawing to the next. */
export interface FrameWork {
  at: number
  ops: number
  bytes: number
}

export interface Played {
  program: Program
  /** Every frame of play, and those of each whole second. */
  frames: FrameWork[]
  seconds: FrameWork[][]
  /** The game's own, if it has one. */
  frameRate?: number
  longestSlice: number
  peakHeap: number
  /** How often each instruction ran for each drawing, by its offset in the image. */
  countsAFrame: number[]
}

/** Plays a game on a board's own program, on the VM. */
export async function playOnVm(
  session: Session,
  board: Board,
  Host = BoardHandheld,
  oled?: OledModule,
): Promise<Played> {
  const program = await build(session, board, true)
  const { launch, saves } = session
  const options = { vm: loadVm(), program: program.bytes, panel: board.panel, launch, saves, oled }
  const handheld = new Host(options)
  const rig = new VmRig(handheld, program)
  const watch = new GameWatch(rig)

  /** With running totals of ops and bytes. */
  const drawings: FrameWork[] = []
  let frameRate: number | undefined
  handheld.on("message", ({ topic, data }) => {
    if (topic !== "bench/draw") return
    drawings.push({ at: rig.now, ops: rig.opsAtYield, bytes: handheld.busBytes })
    frameRate = Number(toText(data)) || undefined
  })
  let atStart:
    { slices: { longest: number }; heap: { peak: number }; counts: Uint32Array } | undefined
  handheld.on("yielded", () => {
    if (!watch.hasStarted) return
    atStart ??= {
      slices: watchSlices(handheld),
      heap: watchHeap(handheld),
      counts: rig.counts.slice(),
    }
  })
  session.press(watch)

  const work = drawings.map(({ at, ops, bytes }, index) => {
    const next = drawings[index + 1] ?? { ops: rig.ops, bytes: handheld.busBytes }
    return { at, ops: next.ops - ops, bytes: next.bytes - bytes }
  })
  return {
    program,
    frames: watch.inPlay(work),
    seconds: watch.seconds(work),
    frameRate,
    longestSlice: atStart?.slices.longest ?? NaN,
    peakHeap: atStart?.heap.peak ?? NaN,
    countsAFrame: Array.from(
      rig.counts,
      (count, offset) => (count - (atStart?.counts[offset] ?? 0)) / (drawings.length || 1),
    ),
  }
}

/** What a Pico is expected to do. */
export interface Estimate {
  /** For how long it is busy from each drawing to the next. */
  framesMs: number[]
  /** The drawings in each second of play. */
  rates: number[]
}

/** Plays a game on the VM at a Pico's pace. */
export async function estimate(session: Session, board: Board): Promise<Estimate> {
  const program = await build(session, board, true)
  const { launch, saves } = session
  const pico = new TimedPico({ panel: board.panel, launch, saves }, program)
  const watch = new GameWatch(new VmRig(pico, program))
  const drawings: { at: number; busyMs: number }[] = []
  pico.on("message", ({ topic }) => {
    if (topic !== "bench/draw") return
    drawings.push({ at: pico.clock.now + pico.vm.sliceMs(), busyMs: pico.busyMs })
  })
  session.press(watch)

  const frames = drawings.map(({ at, busyMs }, index) => ({
    at,
    ms: (drawings[index + 1] ?? pico).busyMs - busyMs,
  }))
  return {
    framesMs: watch.inPlay(frames).map(({ ms }) => ms),
    rates: watch.seconds(frames).map((second) => second.length),
  }
}

/** The drawings in each second of play on the emulated Pico. */
export async function ratesOnChip(
  session: Session,
  board: Board,
  files: ChipFiles,
  oled?: OledModule,
): Promise<number[]> {
  const saves = new Map([...(session.saves ?? []), ...launchRecords(session.launch)])
  const rig = new ChipRig(files, board, await build(session, board, false), saves, oled)
  const drawings = rig.watch(/generated\/marks/, /^markedDraw$/)
  const watch = new GameWatch(rig)
  session.press(watch)
  return watch.seconds(drawings).map((second) => second.length)
}
