import type { Button } from "../../sim/jacdac/controls"
import { Random } from "../../src/core/random"
import { COLUMNS, ROWS } from "../../src/games/snake/shared/field"
import type { Board } from "../../sim/boards/board"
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
const HALF_FULL = [2, 4, 8, 16, 0, 32, 64, 128, 0, 0, 256, 512, 0, 0, 0, 0]
/** Too few to end the game, after which presses would time the menus instead. */
const MOVES_A_GAME = 36
/** How often the firmware samples the buttons. */
const SAMPLE_US = 9000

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

interface Press {
  at: number
  /** The frames that followed it. */
  shown: Call[]
}

/** From a button's closing until the last byte of the first frame that it causes. */
const responseTo = ({ at, shown }: Press): number => shown[0].lastByteAt - at

/** Starts 2048 on a half-full board, and returns a way to press at random moments. */
async function start2048(
  trial: Trial,
  random: Random,
): Promise<(restMs: number, ...buttons: Button[]) => Press> {
  const rig = await start(trial, "2048", { board: HALF_FULL })
  const frames = watchFrames(rig)
  const { chip } = rig
  rig.runUntil(() => frames.length > 0)
  chip.run(SLIDE_MS)
  return (restMs, ...buttons) => {
    chip.run(random.below(SAMPLE_US) / 1000)
    const [at, before] = [chip.now, frames.length]
    chip.skipsIdleTurns = false
    tap(rig, ...buttons)
    chip.skipsIdleTurns = true
    chip.run(restMs)
    return { at, shown: frames.slice(before) }
  }
}

export interface Slides {
  responses: number[]
  /** From the end of each frame of a slide to the end of the next. */
  frameGaps: number[]
}

export async function timeSlides(trial: Trial, count: number): Promise<Slides> {
  const random = new Random(SEED)
  const moves: Press[] = []
  while (moves.length < count) {
    const press = await start2048(trial, random)
    const game = Array.from({ length: MOVES_A_GAME }, (_, move) =>
      press(SLIDE_MS, ROUND[move % ROUND.length]),
    )
    // A press that moves no tile shows nothing.
    moves.push(...game.filter(({ shown }) => shown.length))
  }
  if (moves.some(({ shown }) => shown.length < 3))
    throw new Error("a press showed something other than a slide")
  const frameGaps = moves.flatMap(({ shown }) =>
    [1, 2].map((i) => shown[i].lastByteAt - shown[i - 1].lastByteAt),
  )
  return { responses: moves.map(responseTo), frameGaps }
}

/** Moves the cursor in the pause menu, and then on the home screen. */
export async function timeMenus(trial: Trial, count: number): Promise<number[]> {
  const press = await start2048(trial, new Random(SEED))
  const scroll = (presses: number): number[] =>
    Array.from({ length: presses }, () => responseTo(press(SLIDE_MS / 2, "down")))
  press(1000, "left", "right")
  // Whole rounds of the three rows, so that one step up is Quit.
  const paused = scroll(3 * Math.ceil(count / 6))
  press(SLIDE_MS, "up")
  press(SLIDE_MS, "right")
  return [...paused, ...scroll(count - paused.length)]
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
