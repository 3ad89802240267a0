import { linkedPair, type Place } from "../../../sim/host/cable"
import { Handheld } from "../../../sim/host/handheld"
import { startProfile } from "../../../sim/vm/meters"
import { buildSimulator } from "../../build/program"
import { loadVm } from "../../build/vm-binary"
import { HEAP_BYTES, STILL_OPS_A_SECOND, WRITES_AN_HOUR } from "../budgets"
import { watchHeap } from "../heap"
import type { Job } from "../jobs"
import { anHourOfPlay, GAMES_OF_THE_HOUR } from "../ordinary-play"
import { driverJobs, type Plan } from "../plan"
import { profileRows } from "../profile"
import type { Stage } from "../rigs/stage"
import type { VmRig } from "../rigs/vm-rig"
import { type Row, rowsFor } from "../row"
import { SLICE_OPS, watchSlices } from "../../../sim/host/slices"
import { soak } from "../soak"
import { powerOnUsed, walkTour } from "../tour/walk"

const HEAP_ROW = "Live heap at its peak"

const HOUR_MS = 3_600_000
const DRIVER_SOAK_MS = 10 * 60_000
const ANIMATION_MS = 3000
const STILL_SECONDS = 10
const BAD_WIRE = { loss: 0.05, duplicates: 0.02, maxDelayMs: 10 }

export function limitJobs(plan: Plan): Job[] {
  return driverJobs(plan, limitRows)
}

/** The tour, a rest at the home screen, and then some random pressing. */
function limitRows(stage: Stage<VmRig>): Row[] {
  const rig = powerOnUsed(stage)
  const { handheld } = rig
  const slices = watchSlices(handheld.boot())
  const heap = watchHeap(handheld)
  walkTour(stage, { rig })

  handheld.run(ANIMATION_MS)
  const { ops, busBytes } = handheld
  handheld.run(STILL_SECONDS * 1000)
  const [stillOps, stillBytes] = [handheld.ops - ops, handheld.busBytes - busBytes]
  soak([handheld], 1, DRIVER_SOAK_MS)
  const row = rowsFor(stage.name)
  return [
    row("A still screen, each second", stillOps / STILL_SECONDS, "ops", STILL_OPS_A_SECOND),
    row("A still screen, sent", stillBytes, "bytes", 0),
    row("Longest slice", slices.longest, "ops", SLICE_OPS),
    row(HEAP_ROW, heap.peak, "bytes", HEAP_BYTES),
  ]
}

export async function wearRows({ project }: Plan): Promise<Row[]> {
  if (!GAMES_OF_THE_HOUR.every((game) => project.games.has(game))) return []
  const { bytes } = await buildSimulator({ ...project, start: undefined })
  const handheld = new Handheld({ vm: loadVm(), program: bytes, launch: { seed: 1, trace: true } })
  const first = anHourOfPlay(handheld.boot())
  const next = anHourOfPlay(handheld)
  const row = rowsFor("simulator")
  return [
    row("Flash writes in a new handheld's first hour", first.writes, "writes", WRITES_AN_HOUR),
    row("Flash writes in its second hour", next.writes, "writes", WRITES_AN_HOUR),
    row(
      "Flash writes with a move, step or frame",
      first.writesInPlay + next.writesInPlay,
      "writes",
      0,
    ),
  ]
}

export function soakJobs(plan: Plan): Job[] {
  const alone: Job = () => soakRows(plan, false)
  return plan.project.link ? [alone, () => soakRows(plan, true)] : [alone]
}

async function soakRows({ project, soakHours, profiles }: Plan, isLinked: boolean): Promise<Row[]> {
  const { bytes, debug } = await buildSimulator(project)
  const powerOn = (place?: Place): Handheld =>
    new Handheld({
      vm: loadVm(),
      program: bytes,
      launch: { seed: place?.number ?? 0 },
      ...place,
    }).boot()

  const handhelds = isLinked ? linkedPair(powerOn, BAD_WIRE).handhelds : [powerOn()]
  const counts = startProfile(handhelds[0].vm)
  const result = soak(handhelds, handhelds.length, soakHours * HOUR_MS)
  const functionsRun = debug.functions.filter(({ startpc }) => counts[startpc]).length
  const where = isLinked ? "simulator, linked" : "simulator"
  const row = rowsFor(where)
  return [
    row("Presses in the soak", result.presses, "presses"),
    row("Functions that the soak runs", (100 * functionsRun) / debug.functions.length, "%"),
    row("Longest slice", result.longestSlice, "ops", SLICE_OPS),
    row(HEAP_ROW, result.peakHeap, "bytes", HEAP_BYTES),
    row("Heap growth", result.heapGrowth, "bytes", 0),
    ...(profiles("Soak") && !isLinked ? profileRows(counts, debug, where) : []),
  ]
}
