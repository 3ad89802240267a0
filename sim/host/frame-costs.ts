import { toText } from "../../lib/bytes"
import type { DebugInfo } from "../../lib/program"
import { culpritOf } from "../vm/profile"
import type { ChipTime } from "./chip-time"
import type { Handheld } from "./handheld"

/** What a board would spend on one of a game's drawings, with the ticks and presses that led to it. */
export interface FrameCost {
  ms: number
  /** The time that it has, in a game with a frame rate. */
  budgetMs?: number
}

/** After this long with nothing to do, a game with no frame rate was waiting for a press or a tick. */
const IDLE_MS = 3
/** A game with no frame rate is late if so many drawings in a row come quicker than a board could draw. */
const HURRIED_DRAWINGS = 8
/** A call can take this long in few ops, if they draw large pictures or work with fractions. */
const LONG_CALL_MS = 30

/** Reports each frame of a recorded game, and warns once of each function that makes a board late. */
export function watchFrames(
  handheld: Handheld,
  time: ChipTime,
  debug: DebugInfo,
  report: (cost: FrameCost) => void,
  warn: (text: string) => void,
): void {
  const { costs } = time.meter
  const blamed = new Set<string>()
  const blame = (problem: string, advice: string): void => {
    const culprit = culpritOf(costs, debug)
    if (!blamed.has(culprit)) warn(`${problem}, most of all in ${culprit}. ${advice}`)
    blamed.add(culprit)
  }

  let budgetMs: number | undefined
  /** A whole drawing comes with a start or a menu's work, and the next with what was put off. */
  let toSkip = Infinity
  let hasDrawn = false
  handheld.on("message", ({ topic, data }) => {
    if (topic === "brick/drawn") hasDrawn = true
    if (topic !== "brick/whole") return
    budgetMs = 1000 / Number(toText(data)) || undefined
    toSkip = 2
  })

  let frameStart = time.busyMs
  let drawnAt = 0
  let hurried = 0
  function endFrame(): void {
    const ms = time.busyMs - frameStart
    const gapMs = handheld.clock.now - drawnAt
    hurried = !budgetMs && ms > gapMs ? hurried + 1 : 0
    report({ ms, budgetMs })
    if (ms > (budgetMs ?? Infinity) || hurried === HURRIED_DRAWINGS) {
      const has = Math.round(budgetMs ?? gapMs)
      blame(`A frame would be late: it takes ${Math.ceil(ms)} ms of ${has}`, "Do less in each.")
    }
  }

  let last = { busyMs: time.busyMs, workMs: time.meter.ms, ranAt: 0 }
  handheld.on("yielded", () => {
    const { now } = handheld.clock
    const workMs = time.meter.ms - last.workMs
    if (!workMs) return
    if (!budgetMs && now - last.ranAt >= IDLE_MS) frameStart = last.busyMs
    if (hasDrawn && toSkip-- <= 0) endFrame()
    if (toSkip < 0 && workMs > LONG_CALL_MS) {
      blame(`A call would hold the buttons for ${Math.ceil(workMs)} ms`, "Do less at once.")
    }
    if (hasDrawn) {
      frameStart = time.busyMs
      drawnAt = now
      costs.fill(0)
    }
    hasDrawn = false
    const ranAt = now + (time.holdsBack ? time.busyMs - last.busyMs : 0)
    last = { busyMs: time.busyMs, workMs: time.meter.ms, ranAt }
  })
}
