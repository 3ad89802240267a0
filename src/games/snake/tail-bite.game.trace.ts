import { soloTracer } from "./shared/solo.trace"
import { TailBite } from "./tail-bite/rules"

const MODES = { "tail-bite": [0], "tail-bite-fast": [1] }

export const tracer = soloTracer(MODES, (_position, seed, [pace]) => {
  const rules = new TailBite()
  rules.begin(seed, pace)
  return rules
})
