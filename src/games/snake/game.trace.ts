import { wholeNumber } from "pocket-brick/trace"
import { soloTracer } from "./shared/solo.trace"
import { SnakeTwo } from "./snake-two/rules"

export const tracer = soloTracer({ snake: [4, 0] }, (position, seed, [level]) => {
  const rules = new SnakeTwo()
  rules.begin(seed, "level" in position ? wholeNumber(position, "level", 1, 9) : level + 1, 0, [])
  return rules
})
