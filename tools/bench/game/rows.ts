import type { Board } from "../../../lib/board"
import { SLICE_OPS } from "../../../sim/host/slices"
import { HEAP_BYTES } from "../budgets"
import { median, type Row, rowsFor } from "../row"
import type { Estimate, Played } from "./measure"

/** What a game costs on a board. Play that was too short for a figure has no row for it. */
export function costRows(played: Played, { framesMs, rates }: Estimate, { id }: Board): Row[] {
  const { frames, frameRate } = played
  const row = rowsFor(id)
  const rows = [row("Frames played", frames.length, "frames")]
  if (frames.length) {
    const ops = frames.map((frame) => frame.ops)
    rows.push(
      row("Ops a frame, median", median(ops), "ops"),
      row("Ops a frame, worst", Math.max(...ops), "ops"),
    )
  }
  if (framesMs.length) {
    rows.push(
      row("A frame on a Pico, estimated, median", median(framesMs), "ms"),
      row("A frame on a Pico, estimated, worst", Math.max(...framesMs), "ms"),
    )
    if (frameRate) rows.push(...rateRows("Frame rate to expect", id, rates))
    else rows.push(row("Frame rate to expect, at most", 1000 / median(framesMs), "frames/s"))
  }
  return [
    ...rows,
    row("Longest slice", played.longestSlice, "ops", SLICE_OPS),
    row("Live heap at its peak", played.peakHeap, "bytes", HEAP_BYTES),
  ]
}

export function rateRows(what: string, where: string, rates: number[]): Row[] {
  if (!rates.length) return []
  const row = rowsFor(where)
  return [
    row(`${what}, median second`, median(rates), "frames/s"),
    row(`${what}, slowest second`, Math.min(...rates), "frames/s"),
  ]
}
