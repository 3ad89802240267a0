import { Op } from "../../src/games/story/rules"
import { Kind, newValue, type Value } from "./instructions"

interface Operator {
  arity: number
  gives: Kind
  ops: Step[]
}

/** An instruction, or a number to push. */
type Step = Op | { value: number }

const NOT = [{ value: 0 }, Op.Equal]

const truth = (...ops: Step[]): Operator => ({ arity: 2, gives: Kind.Truth, ops })
const number = (op: Op): Operator => ({ arity: 2, gives: Kind.Number, ops: [op] })
const unchanged: Operator = { arity: 1, gives: Kind.Number, ops: [{ value: 0 }, Op.Add] }

/** Ink's operators and built-in functions, by the names that its runtime gives them. */
export const OPERATORS: Record<string, Operator | undefined> = {
  "==": truth(Op.Equal),
  "!=": truth(Op.Equal, ...NOT),
  "<": truth(Op.Less),
  ">": truth(Op.Greater),
  "<=": truth(Op.Greater, ...NOT),
  ">=": truth(Op.Less, ...NOT),
  "&&": truth(Op.And),
  "||": truth(Op.Or),
  "!": { arity: 1, gives: Kind.Truth, ops: NOT },
  "+": number(Op.Add),
  "-": number(Op.Subtract),
  "*": number(Op.Multiply),
  "/": number(Op.Divide),
  "%": number(Op.Remainder),
  MIN: number(Op.Min),
  MAX: number(Op.Max),
  RANDOM: number(Op.Roll),
  _: { arity: 1, gives: Kind.Number, ops: [{ value: -1 }, Op.Multiply] },
  INT: unchanged,
  FLOOR: unchanged,
  CEILING: unchanged,
}

const LOGIC = ["&&", "||", "!"]

/** What an operator gives. Notes on each operand how much of it the operator can tell apart. */
export function resultOf(name: string, operands: Value[]): Value {
  const isTruth = OPERATORS[name]?.gives === Kind.Truth
  operands.forEach((operand, index) => {
    const other = operands[1 - index]?.literal ?? Infinity
    const enough = LOGIC.includes(name) ? 1 : isTruth ? other + 1 : Infinity
    operand.enough = Math.max(operand.enough, enough)
  })
  if (isTruth) return newValue(Kind.Truth, 1, operands)
  const [low = -1, high = Infinity] = operands.map(({ literal }) => literal)
  return newValue(Kind.Number, name === "RANDOM" && low >= 0 ? high : Infinity, operands)
}
