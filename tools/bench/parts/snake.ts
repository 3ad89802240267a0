import { COLUMNS } from "../../../src/games/snake/shared/field"
import { TICK_LATE_MS, TIME_BUDGETS } from "../budgets"
import type { Job } from "../jobs"
import { chipJobs, type Plan, vmJobs } from "../plan"
import { longSnake, SNAKE_LENGTH } from "../positions"
import type { Call } from "../rigs/rig"
import type { Stage } from "../rigs/stage"
import { median, type Row, rowsFor } from "../row"
import { continueGame } from "../tour/walk"

const STEP = "A 100-cell Snake step, median"
const STEPS = 300
const TOP_SPEED_MS = 88
const TAP_MS = 20

export function snakeJobs(plan: Plan): Job[] {
  if (!plan.project.games.has("snake")) return []
  return [...vmJobs(plan, opRows), ...chipJobs(plan, timeRows)]
}

function opRows(stage: Stage): Row[] {
  const ops = snakeSteps(stage).map((step) => step.opsAtLastByte - step.opsBefore)
  return [{ ...rowsFor(stage.name)(STEP, median(ops), "ops"), isScene: true }]
}

function timeRows(stage: Stage): Row[] {
  const steps = snakeSteps(stage)
  // Steps fall due on whole milliseconds, so the earliest of them gives away the timetable.
  const first = Math.floor(Math.min(...steps.map(({ at }, index) => at - index * TOP_SPEED_MS)))
  const sinceDue = (moment: "at" | "lastByteAt"): number[] =>
    steps.map((step, index) => step[moment] - first - index * TOP_SPEED_MS)
  const row = rowsFor(stage.name)
  const { snakeStepMs } = TIME_BUDGETS[stage.board.panel.kind]
  return [
    row(STEP, median(sinceDue("lastByteAt")), "ms", snakeStepMs),
    row("Snake's tick after it is due, worst", Math.max(...sinceDue("at")), "ms", TICK_LATE_MS),
  ]
}

/** Steers the long snake along its spiral at the top speed. It eats what it meets. */
function snakeSteps(stage: Stage): Call[] {
  const rig = continueGame(stage, longSnake())
  const ticks = rig.watch(/snake\/shared\/solo/, /^tick$/)
  for (let step = 1; step <= STEPS; step++) {
    rig.runUntil(() => ticks.length === step)
    rig.run(TAP_MS)
    const column = (SNAKE_LENGTH + step + 1) % COLUMNS
    if (column > 1) continue
    const turn = column ? "right" : "down"
    rig.hold(turn)
    rig.run(TAP_MS)
    rig.release(turn)
  }
  return ticks.slice(0, -1)
}
