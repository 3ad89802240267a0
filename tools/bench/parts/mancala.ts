import { ANSWER_MS } from "../budgets"
import type { Job } from "../jobs"
import { chipJobs, type Plan, vmJobs } from "../plan"
import { hardestMancala } from "../positions"
import type { Call } from "../rigs/rig"
import type { Stage } from "../rigs/stage"
import { type Row, rowsFor } from "../row"
import { continueGame } from "../tour/walk"

const ANSWER = "Mancala's fifth level answers"

export function mancalaJobs(plan: Plan): Job[] {
  if (!plan.project.games.has("mancala")) return []
  return [...vmJobs(plan, opRows), ...chipJobs(plan, timeRows)]
}

function opRows(stage: Stage): Row[] {
  const [asked, answered] = computersMove(stage)
  return [
    { ...rowsFor(stage.name)(ANSWER, answered.opsBefore - asked.opsBefore, "ops"), isScene: true },
  ]
}

function timeRows(stage: Stage): Row[] {
  const [asked, answered] = computersMove(stage)
  return [rowsFor(stage.name)(ANSWER, answered.at - asked.at, "ms", ANSWER_MS)]
}

/** The first tick of the computer's turn, and the moment at which its hand takes up the seeds. */
function computersMove(stage: Stage): [Call, Call] {
  const rig = continueGame(stage, hardestMancala())
  const ticks = rig.watch(/mancala\/game/, /^tick$/)
  const moves = rig.watch(/mancala\/hand-rules/, /^playPit$/)
  rig.runUntil(() => moves.length > 0, 50)
  return [ticks[0], moves[0]]
}
