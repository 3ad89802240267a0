import { Story, Turn } from "../rules"
import { Op } from "../table-rules"
import { pushResult } from "./mixed-rules"

/** A shuffle remembers which of its elements have been drawn, this many to a number. */
export const DECK_BITS = 16
const OPS_AN_ELEMENT = 70

/** Those numbers are on the stack, and are changed there. The element drawn goes just below them. */
function draw(turn: Turn, count: number): void {
  const stack = turn.stack as number[]
  const deck = turn.depth - ((count + DECK_BITS - 1) >> 4)
  const left: number[] = []
  for (let element = 0; element < count; element += 1) {
    turn.story.host.spend(OPS_AN_ELEMENT)
    if (!((stack[deck + (element >> 4)] >> (element & 15)) & 1)) left.push(element)
  }
  const drawn = left[turn.dice.below(left.length)]
  stack[deck - 1] = drawn
  stack[deck + (drawn >> 4)] |= 1 << (drawn & 15)
  if (left.length === 1) for (let at = deck; at < turn.depth; at += 1) stack[at] = 0
}

export function withShuffles(story: Story): Story {
  story.extras[Op.Shuffle] = draw
  return story
}

export function withSeeding(story: Story): Story {
  story.extras[Op.Seed] = (turn: Turn): void => {
    const seed = turn.pop()
    if (typeof seed !== "number") return pushResult(turn, undefined)
    turn.dice.state = seed
    turn.push(undefined)
  }
  return story
}
