import { calculate } from "../operator-rules"
import { BAD_DICE, BAD_NUMBER, Story, Turn } from "../rules"
import { Op, twoBytes } from "../table-rules"
import { Box, Value } from "../value-rules"

export const BAD_KIND = "a value is of the wrong kind for what is done with it"

const OPS_AN_OPERATION = 250

/** Operators, conditions and printing for values that may be more than whole numbers and truths. */
export function withMixedValues(story: Story): Story {
  story.extras[Op.Mixed] = operate
  story.extras[Op.IsTrue] = (turn: Turn): void => pushResult(turn, truthOf(turn.popValue()))
  story.extras[Op.PrintAny] = (turn: Turn): void => {
    const value = turn.popValue()
    if (value === undefined) return
    if (typeof value !== "object") turn.out.addString("" + value)
    else if (value.print) value.print(turn.out)
    else turn.finish(BAD_KIND)
  }
  return story
}

/** Undefined for what is neither true nor false. */
export function truthOf(value: Value): boolean | undefined {
  if (typeof value !== "object") return !!value
  return value.isTrue ? value.isTrue() : undefined
}

/** Pushes what `Box.operate` or the like has returned, or stops the story. */
export function pushResult(turn: Turn, result: Value): void {
  if (result === undefined) turn.finish(BAD_KIND)
  else if (typeof result !== "number") turn.pushValue(result)
  else if (result - (result | 0) !== 0) turn.finish(BAD_NUMBER)
  else turn.pushValue(result | 0)
}

/** One of the runs of bytes on a shelf, which starts with the address of each and of its own end. */
export function fromShelf(shelf: Buffer, index: number): Buffer {
  // eslint-disable-next-line brick/traps -- it is only read, so a copy and a view are alike
  return shelf.slice(twoBytes(shelf, 2 * index), twoBytes(shelf, 2 * index + 2))
}

function operate(turn: Turn, op: Op): void {
  turn.story.host.spend(OPS_AN_OPERATION)
  const b = turn.popValue()
  const a = op === Op.Not || op >= Op.Negate ? b : turn.popValue()
  let box: Box | undefined = typeof a === "object" ? a : undefined
  if (typeof b === "object" && (!box || b.tag > box.tag)) box = b

  if (a === undefined || b === undefined) turn.finish(BAD_KIND)
  else if (box) pushResult(turn, box.operate ? box.operate(op, a, b, turn.dice) : undefined)
  else pushResult(turn, operateOnNumbers(turn, op, a as number, b as number))
  if (op === Op.Roll && turn.fault === BAD_NUMBER) turn.fault = BAD_DICE
}

function operateOnNumbers(turn: Turn, op: Op, a: number, b: number): Value {
  if (op === Op.Not) return !a
  if (op <= Op.Roll) return calculate(op, a, b, turn.dice)
  if (op === Op.Negate) return 0 - a
  return op > Op.Negate && op <= Op.Whole ? +a : undefined
}
