import type { Button } from "../../sim/jacdac/controls"
import { Random } from "../../src/core/random"
import { COLUMNS, ROWS } from "../../src/games/snake/field"
import type { Board } from "../boards/board"
import { buildBoard } from "../boards/build"
import type { Project } from "../project"
import { launchOf } from "../run/modes"
import { BASELINE_ENTRY, buildBaseline } from "./baseline/plain-snake"
import { type Call, type ChipFiles, ChipRig } from "./chip-rig"

// Each trial plays a board's program on the emulated Pico, and returns what it timed, in milliseconds.

export interface Trial {
  project: Project
  files: ChipFiles
  board: Board
}

const SEED = 1
const SNAKE_LENGTH = 100
const TOP_LEVEL = 9
const TOP_SPEED_MS = 88
const TAP_MS = 20
/** No two neighbours are opposite, so these never pause. */
const ROUND: Button[] = ["left", "down", "right", "up"]
/** A slide and any tune are over by now. */
const SLIDE_MS = 200

async function start(
  { project, files, board }: Trial,
  mode: string,
  position?: Record<string, unknown>,
): Promise<ChipRig> {
  const program = await buildBoard(project, board, { launch: true })
  return new ChipRig(files, board, program, launchOf(project, mode, SEED, position))
}

/** Calls of the panel driver's function that sends a frame. */
const watchFrames = (rig: ChipRig): Call[] => rig.watch(/panels\/(pcd8544|ssd1306|st7789)/, /^show/)

function tap({ chip }: ChipRig, ...buttons: Button[]): void {
  chip.hold(...buttons)
  chip.run(TAP_MS)
  chip.release(...buttons)
}

export interface SnakeStep {
  /** From when the step was due until the game's `tick` ran, and until the last byte had left. */
  late: number
  took: number
  bytes: number
}

/** A long snake at the top speed, on a spiral: a row's width to the right, then one down. It eats. */
export async function timeSnake(trial: Trial, count: number): Promise<SnakeStep[]> {
  const spiral = (index: number): number[] => {
    const row = Math.floor(index / COLUMNS)
    return [(index - row) % COLUMNS, row % ROWS]
  }
  const body = Array.from({ length: SNAKE_LENGTH }, (_, index) => spiral(SNAKE_LENGTH - index))
  const rig = await start(trial, "snake", {
    body,
    heading: "right",
    level: TOP_LEVEL,
    food: spiral(SNAKE_LENGTH + 10),
  })
  const ticks = rig.watch(/snake\/solo/, /^tick$/)
  const { chip } = rig
  for (let step = 1; step <= count + 1; step++) {
    chip.skipsIdleTurns = true
    rig.runUntil(() => ticks.length === step)
    chip.run(TAP_MS)
    const column = (SNAKE_LENGTH + step + 1) % COLUMNS
    if (column <= 1) tap(rig, column ? "right" : "down")
  }
  // The first step is left out: it may have had to wait for the whole snake to be drawn.
  const steps = ticks.slice(1)
  // Steps fall due on whole milliseconds, so the earliest of them gives away the timetable.
  const first = Math.floor(Math.min(...steps.map(({ at }, index) => at - index * TOP_SPEED_MS)))
  return steps.map(({ at, bytes, lastByteAt }, index) => {
    const due = first + index * TOP_SPEED_MS
    return { late: at - due, took: lastByteAt - due, bytes }
  })
}

export interface Responses {
  /** From a button's closing until the last byte of the first frame that it causes. */
  menu: number[]
  game: number[]
  /** From the end of each frame of a slide to the end of the next. */
  frameGaps: number[]
}

/** Presses in 2048, then in its pause menu and on the home screen, at random moments. */
export async function timeResponses(trial: Trial, count: number): Promise<Responses> {
  const rig = await start(trial, "2048", {
    board: [2, 4, 8, 16, 0, 32, 64, 128, 0, 0, 256, 512, 0, 0, 0, 0],
  })
  const frames = watchFrames(rig)
  const { chip } = rig
  const random = new Random(SEED)
  const press = (button: Button, restMs: number): { at: number; shown: Call[] } => {
    chip.run(random.below(9000) / 1000)
    const [at, before] = [chip.now, frames.length]
    chip.skipsIdleTurns = false
    tap(rig, button)
    chip.skipsIdleTurns = true
    chip.run(restMs)
    return { at, shown: frames.slice(before) }
  }
  const times: Responses = { menu: [], game: [], frameGaps: [] }
  rig.runUntil(() => frames.length > 0)
  chip.run(SLIDE_MS)
  for (let move = 0; move < count; move++) {
    const { at, shown } = press(ROUND[move % ROUND.length], SLIDE_MS)
    // A press that moves no tile shows nothing.
    if (shown.length) times.game.push(shown[0].lastByteAt - at)
    if (shown.length > 2)
      times.frameGaps.push(...[1, 2].map((i) => shown[i].lastByteAt - shown[i - 1].lastByteAt))
  }

  const scroll = (presses: number): void => {
    for (let i = 0; i < presses; i++) {
      const { at, shown } = press("down", SLIDE_MS / 2)
      times.menu.push(shown[0].lastByteAt - at)
    }
  }
  tap(rig, "left", "right")
  chip.run(1000)
  // Whole rounds of the four rows, so that one step up is Quit.
  scroll(4 * Math.ceil(count / 8))
  press("up", SLIDE_MS)
  press("right", SLIDE_MS)
  scroll(count / 2)
  return times
}

/** Taps for 20 ms at random, often in the middle of a slide, and returns how many went unseen. */
export async function countLostTaps(trial: Trial, count: number): Promise<number> {
  const rig = await start(trial, "2048")
  const frames = watchFrames(rig)
  const seen = rig.watch(/ui\/input/, /^buttonDown$/)
  const random = new Random(SEED)
  rig.runUntil(() => frames.length > 0)
  for (let i = 0; i < count; i++) {
    tap(rig, ROUND[i % ROUND.length])
    rig.chip.run(TAP_MS + random.below(100_000) / 1000)
  }
  return count - seen.length
}

/** The baseline's steps, from the call of `step` until the last byte. */
export async function timeBaseline(
  { project, files, board }: Trial,
  kHz: number | undefined,
  count: number,
): Promise<number[]> {
  const rig = new ChipRig(files, board, await buildBaseline(project, board, { kHz }))
  const steps = rig.watch(new RegExp(BASELINE_ENTRY), /^step$/)
  rig.runUntil(() => steps.length > count)
  return steps.slice(0, count).map(({ at, lastByteAt }) => lastByteAt - at)
}
