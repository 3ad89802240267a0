import type { Handheld } from "../../sim/host/handheld"
import { liveHeap, opsRun } from "../../sim/vm/meters"

/** Keeps the peak of a handheld's live heap from now on, read at the end of every slice. */
export function watchHeap(handheld: Handheld): { peak: number } {
  const { vm } = handheld
  const heap = { peak: liveHeap(vm) }
  let opsAtReading = opsRun(vm)
  handheld.on("yielded", () => {
    // The firmware also has turns in which the program does not run.
    if (opsRun(vm) === opsAtReading) return
    opsAtReading = opsRun(vm)
    heap.peak = Math.max(heap.peak, liveHeap(vm))
  })
  return heap
}
