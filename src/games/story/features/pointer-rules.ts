import { Story, Turn } from "../rules"
import { Op } from "../table-rules"
import { Box, Tag, Value } from "../value-rules"
import { pushResult } from "./mixed-rules"
import { addLoader } from "./saving-rules"

/**
 * A divert as a value: its number among the story's. Or a `ref` parameter: the index of a word of
 * the memory, or the complement of an index in the locals.
 */
class Pointer implements Box {
  constructor(
    public tag: Tag,
    readonly index: number,
  ) {}

  save(to: number[]): void {
    to.push(this.index)
  }

  operate(op: Op, a: Value, b: Value): Value {
    if (!(a instanceof Pointer && b instanceof Pointer)) return undefined
    if (op !== Op.Equal && op !== Op.NotEqual) return undefined
    return (a.index === b.index) === (op === Op.Equal)
  }
}

function isPointer(value: Value, tag: Tag): value is Pointer {
  return typeof value === "object" && value.tag === tag
}

function addPointers(story: Story, tag: Tag): Story {
  return addLoader(story, tag, (next: () => number): Box => new Pointer(tag, next()))
}

export function withDivertValues(story: Story): Story {
  story.extras[Op.Target] = (turn: Turn, index: number): void =>
    turn.pushValue(new Pointer(Tag.Target, index))
  story.extras[Op.Aim] = (turn: Turn): void => {
    const target = turn.popValue()
    pushResult(turn, isPointer(target, Tag.Target) ? target.index : undefined)
  }
  return addPointers(story, Tag.Target)
}

/** Where a temporary's value really is, as a `ref` would say it. */
function homeOf(turn: Turn, slot: number): number {
  const value = turn.locals[turn.base + slot]
  return isPointer(value, Tag.Ref) ? value.index : ~(turn.base + slot)
}

export function withRefs(story: Story): Story {
  const { extras } = story
  extras[Op.RefWord] = (turn: Turn, word: number): void =>
    turn.pushValue(new Pointer(Tag.Ref, word))
  extras[Op.RefLocal] = (turn: Turn, slot: number): void =>
    turn.pushValue(new Pointer(Tag.Ref, homeOf(turn, slot)))
  // A knot may be given a `ref` to a temporary of its parameter's own name, which then stays as it is.
  extras[Op.Bind] = (turn: Turn, slot: number): void => {
    const value = turn.popValue()
    const at = turn.base + slot
    if (!isPointer(value, Tag.Ref) || value.index !== ~at) turn.locals[at] = value
  }
  extras[Op.LoadThrough] = (turn: Turn, slot: number): void => {
    const home = homeOf(turn, slot)
    turn.pushValue(home < 0 ? turn.locals[~home] : turn.memory[home])
  }
  extras[Op.StoreThrough] = (turn: Turn, slot: number): void => {
    const home = homeOf(turn, slot)
    if (home < 0) turn.locals[~home] = turn.popValue()
    else turn.memory[home] = turn.popValue()
  }
  return addPointers(story, Tag.Ref)
}
