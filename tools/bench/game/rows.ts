import type { Board } from "../../../lib/board"
import { SLICE_OPS } from "../../../sim/host/slices"
import { HEAP_BYTES } from "../budgets"
import { median, type Row, rowsFor } from "../row"
import { frameMs, framesDrawn } from "./estimate"
import type { Played } from "./measure"

/** What a game costs on a board. Play that was too short for a figure has no row for it. */
export function costRows(played: Played, { id, panel }: Board): Row[] {
  const { frames, seconds, frameRate } = played
  const row = rowsFor(id)
  const rows = [row("Frames played", frames.length, "frames")]
  if (frames.length) {
    const ops = frames.map((frame) => frame.ops)
    const ms = frames.map((frame) => frameMs(frame, panel))
    rows.push(
      row("Ops a frame, median", median(ops), "ops"),
      row("Ops a frame, worst", Math.max(...ops), "ops"),
      row("A frame on a Pico, estimated, median", median(ms), "ms"),
      row("A frame on a Pico, estimated, worst", Math.max(...ms), "ms"),
    )
    const rates = seconds.map((second) => framesDrawn(second, panel))
    if (frameRate) rows.push(...rateRows("Frame rate to expect", id, rates))
    else rows.push(row("Frame rate to expect, at most", 1000 / median(ms), "frames/s"))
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
