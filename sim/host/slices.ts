import { opsRun, startProfile } from "../vm/meters"
import { culpritOf } from "../vm/profile"
import type { Handheld } from "./handheld"
import type { DebugInfo } from "../../lib/program"

/** The most ops between two yields. The firmware samples the buttons only when the program yields. */
export const SLICE_OPS = 4000

/** A board's handheld has its own count, which leaves out the bus shim. */
type Metered = Handheld & { ops?: number }

function onSlice(handheld: Metered, take: (ops: number) => void): void {
  const count = (): number => handheld.ops ?? opsRun(handheld.vm)
  let last = count()
  handheld.on("yielded", () => {
    const ops = count() - last
    last += ops
    if (ops) take(ops)
  })
}

/** Keeps the length of a handheld's longest slice from now on. */
export function watchSlices(handheld: Handheld): { longest: number } {
  const slices = { longest: 0 }
  onSlice(handheld, (ops) => (slices.longest = Math.max(slices.longest, ops)))
  return slices
}

/**
 * Warns of slices that are over budget after the first picture, once for each function that is
 * mostly to blame.
 */
export function warnOfLongSlices(
  handheld: Handheld,
  debug: DebugInfo,
  warn: (text: string) => void,
): void {
  const counts = startProfile(handheld.vm)
  const blamed = new Set<string>()
  let hasBooted = false
  let hasPicture = false
  handheld.on("frame", () => (hasPicture = true))
  onSlice(handheld, (ops) => {
    if (hasBooted && ops > SLICE_OPS) {
      const culprit = culpritOf(counts, debug)
      if (!blamed.has(culprit)) warn(longSliceWarning(ops, culprit))
      blamed.add(culprit)
    }
    hasBooted = hasPicture
    counts.fill(0)
  })
}

function longSliceWarning(ops: number, culprit: string): string {
  return (
    `A slice ran ${ops} ops, most of all in ${culprit}. Past ${SLICE_OPS}, a board can miss a tap. ` +
    "Do less at once, or await breathe() in draw."
  )
}
