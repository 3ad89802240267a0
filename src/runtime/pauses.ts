import { millis, sleep } from "@devicescript/core"

/** Up to twice this runs without a pause. The VM allows 131,072, which leaves room for a low estimate. */
const OPS_BETWEEN_LOOKS = 30_000

let opsLeft: number
let lookedAt: number

/** Called as a recursive function starts. The VM can pause in any call, awaited or not. */
export async function countWork(ops: number): Promise<void> {
  if (opsLeft > ops) {
    opsLeft -= ops
    return
  }
  opsLeft = OPS_BETWEEN_LOOKS
  // The clock stands still until the program pauses. If it has moved, the work was spread out already.
  if (millis() === lookedAt) await sleep(1)
  lookedAt = millis()
}
