import type { Handheld } from "../../sim/host/handheld"
import { BoardHandheld } from "../../sim/panels/board-handheld"
import { opsRun } from "../../sim/vm/meters"

/** Keeps the most ops that a handheld has run between two yields to the firmware, from now on. */
export function watchSlices(handheld: Handheld): { longest: number } {
  const ops = (): number => (handheld instanceof BoardHandheld ? handheld.ops : opsRun(handheld.vm))
  const slices = { longest: 0 }
  let last = ops()
  handheld.on("yielded", () => {
    slices.longest = Math.max(slices.longest, ops() - last)
    last = ops()
  })
  return slices
}
