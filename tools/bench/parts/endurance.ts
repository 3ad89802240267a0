import { linkedPair, type Place } from "../../../sim/host/cable"
import { Handheld } from "../../../sim/host/handheld"
import { liveHeap, startProfile } from "../../../sim/vm/meters"
import { buildSimulator } from "../../build/program"
import { loadVm } from "../../build/vm-binary"
import { HEAP_BYTES, STILL_OPS_A_SECOND, WRITES_AN_HOUR } from "../budgets"
import { anHourOfPlay, GAMES_OF_THE_HOUR } from "../ordinary-play"
import { driverStages, type Plan } from "../plan"
import { profileRows } from "../profile"
import type { VmRig } from "../rigs/vm-rig"
import { type Row, rowsFor } from "../row"
import { SLICE_OPS, watchSlices } from "../../../sim/host/slices"
import { soak, type SoakResult } from "../soak"
import { powerOnUsed, walkTour } from "../tour/walk"

const HEAP_ROW = "Live heap at its peak"

const HOUR_MS = 3_600_000
const DRIVER_SOAK_MS = 3 * 60_000
const ANIMATION_MS = 3000
const STILL_SECONDS = 10
const BAD_WIRE = { loss: 0.05, duplicates: 0.02, maxDelayMs: 10 }

/** For each driver: the tour, a rest at the home screen, and then some random pressing. */
export async function limitRows(plan: Plan): Promise<Row[]> {
  const rows: Row[] = []
  for await (const stage of driverStages(plan)) {
    const rig = powerOnUsed(stage)
    const { handheld } = rig
    const slices = watchSlices(handheld.boot())
    const heap = watchHeap(rig)
    walkTour(stage, { rig })

    handheld.run(ANIMATION_MS)
    const { ops, busBytes } = handheld
    handheld.run(STILL_SECONDS * 1000)
    const row = rowsFor(stage.name)
    rows.push(
      row(
        "A still screen, each second",
        (handheld.ops - ops) / STILL_SECONDS,
        "ops",
        STILL_OPS_A_SECOND,
      ),
      row("A still screen, sent", handheld.busBytes - busBytes, "bytes", 0),
    )
    soak([handheld], 1, DRIVER_SOAK_MS)
    rows.push(
      row("Longest slice", slices.longest, "ops", SLICE_OPS),
      row(HEAP_ROW, heap.peak, "bytes", HEAP_BYTES),
    )
  }
  return rows
}

/** Reads the live heap once for each frame, as it is being sent. */
function watchHeap({ handheld, frames }: VmRig): { peak: number } {
  const heap = { peak: 0 }
  let seen = 0
  handheld.on("yielded", () => {
    if (frames.length === seen || !frames[frames.length - 1].bytes) return
    seen = frames.length
    heap.peak = Math.max(heap.peak, liveHeap(handheld.vm))
  })
  return heap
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

export async function soakRows({ project, soakHours, profiles }: Plan): Promise<Row[]> {
  const { bytes, debug } = await buildSimulator(project)
  const powerOn = (place?: Place): Handheld =>
    new Handheld({
      vm: loadVm(),
      program: bytes,
      launch: { seed: place?.number ?? 0 },
      ...place,
    }).boot()

  const alone = powerOn()
  const counts = startProfile(alone.vm)
  const rows = rowsOfSoak("simulator", soak([alone], 1, soakHours * HOUR_MS))
  if (profiles("Soak")) rows.push(...profileRows(counts, debug, "simulator"))
  if (!project.link) return rows
  const { handhelds } = linkedPair(powerOn, BAD_WIRE)
  return [...rows, ...rowsOfSoak("simulator, linked", soak(handhelds, 2, soakHours * HOUR_MS))]
}

function rowsOfSoak(where: string, result: SoakResult): Row[] {
  const row = rowsFor(where)
  return [
    row("Presses in the soak", result.presses, "presses"),
    row("Longest slice", result.longestSlice, "ops", SLICE_OPS),
    row(HEAP_ROW, result.peakHeap, "bytes", HEAP_BYTES),
    row("Heap growth", result.heapGrowth, "bytes", 0),
  ]
}
