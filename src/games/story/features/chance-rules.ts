import { Story, Turn } from "../rules"
import { Op } from "../table-rules"
import { pushResult } from "./mixed-rules"

/**
 * A shuffle has a bit for each element that has been drawn, DECK_BITS to a number. So an element is:
 *
 *      31            4 3          0
 *     | which number  | which bit  |
 */
export const DECK_BITS = 16
const NUMBER_AT = 4
const BIT_MASK = DECK_BITS - 1
const OPS_AN_ELEMENT = 70

/** Those numbers are on the stack, and are changed there. The element drawn goes just below them. */
function draw(turn: Turn, count: number): void {
  const stack = turn.stack as number[]
  const deck = turn.depth - ((count + DECK_BITS - 1) >> NUMBER_AT)
  const left: number[] = []
  for (let element = 0; element < count; element += 1) {
    turn.story.host.spend(OPS_AN_ELEMENT)
    if (!((stack[deck + (element >> NUMBER_AT)] >> (element & BIT_MASK)) & 1)) left.push(element)
  }
  const drawn = left[turn.dice.below(left.length)]
  stack[deck - 1] = drawn
  stack[deck + (drawn >> NUMBER_AT)] |= 1 << (drawn & BIT_MASK)
  if (left.length === 1) for (let at = deck; at < turn.depth; at += 1) stack[at] = 0
}

export function withShuffles(story: Story): Story {
  story.extras[Op.Shuffle] = draw
  return story
}

export function withSeeding(story: Story): Story {
  story.extras[Op.Seed] = (turn: Turn): void => {
    const seed = turn.popValue()
    if (typeof seed !== "number") return pushResult(turn, undefined)
    turn.dice.state = seed
    turn.pushValue(undefined)
  }
  return story
}
