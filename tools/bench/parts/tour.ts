import { ESP32_ALLOWANCE, TIME_BUDGETS } from "../budgets"
import type { Job } from "../jobs"
import { chipJobs, esp32Jobs, type Plan, vmJobs } from "../plan"
import { profileRows } from "../profile"
import type { Stage } from "../rigs/stage"
import { median, percentile, type Row, rowsFor } from "../row"
import type { TimedPress } from "../tour/tourist"
import { walkTour } from "../tour/walk"

const MOST = 0.98

export function tourJobs(plan: Plan): Job[] {
  return [
    ...vmJobs(plan, (stage) => sceneRows(plan, stage)),
    ...esp32Jobs(plan, (stage) => timeRows(plan, stage, ESP32_ALLOWANCE, "ops")),
    ...chipJobs(plan, (stage) => timeRows(plan, stage, 1, "µs")),
  ]
}

function sceneRows(plan: Plan, stage: Stage): Row[] {
  return worstOfEachScene(walkTour(stage, plan), "ops").flatMap(({ scene, ops, profile }) => [
    { ...rowsFor(stage.name)(scene, ops, "ops"), isScene: true },
    ...(profile ? profileRows(profile, stage.program.debug, stage.name) : []),
  ])
}

function worstOfEachScene(presses: TimedPress[], by: "ops" | "ms"): TimedPress[] {
  const worst = new Map<string, TimedPress>()
  for (const press of presses) {
    if (press[by] > (worst.get(press.scene)?.[by] ?? 0)) worst.set(press.scene, press)
  }
  return [...worst.values()]
}

function timeRows(plan: Plan, stage: Stage, allowance: number, profileUnit: string): Row[] {
  const budgets = TIME_BUDGETS[stage.board.panel.kind]
  const [anyMs, mostMs] = [budgets.anyPressMs * allowance, budgets.mostPressesMs * allowance]
  const presses = walkTour(stage, plan)
  const all = presses.map(({ ms }) => ms)
  const usual = presses.filter(({ isLong }) => !isLong).map(({ ms }) => ms)
  const row = rowsFor(stage.name)
  const rows = [
    row("Presses timed", all.length, "presses"),
    row("The median press", median(all), "ms"),
    row("98% of presses, but for choices and starts", percentile(usual, MOST), "ms", mostMs),
    row("Any press", Math.max(...all), "ms", anyMs),
  ]
  for (const { scene, ms, isLong, profile } of worstOfEachScene(presses, "ms")) {
    const isSlow = ms > (isLong ? anyMs : mostMs)
    if (isSlow || profile || plan.listsScenes) rows.push(row(`  ${scene}`, ms, "ms"))
    if (profile) rows.push(...profileRows(profile, stage.program.debug, stage.name, profileUnit))
  }
  return rows
}
