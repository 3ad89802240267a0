import { Op } from "../../src/games/story/table-rules"
import { Kind, PLAIN } from "./listing"

interface Operator {
  op: Op
  arity: number
  /** The kinds of its result, from those of its operands taken together. */
  gives(kinds: number): number
}

const truth = (): number => Kind.Truth
const whole = (): number => Kind.Number
const list = (): number => Kind.List
/** A number of the same sort as its operands, or one of the `others` that is among them. */
const like =
  (others = 0) =>
  (kinds: number): number =>
    (kinds & PLAIN ? Kind.Number : 0) | (kinds & (Kind.Decimal | others))

const unary = (op: Op, gives: Operator["gives"]): Operator => ({ op, arity: 1, gives })
const binary = (op: Op, gives: Operator["gives"]): Operator => ({ op, arity: 2, gives })

/** Ink's operators and built-in functions, by the names that its runtime gives them. */
export const OPERATORS: Record<string, Operator> = {
  "==": binary(Op.Equal, truth),
  "!=": binary(Op.NotEqual, truth),
  "<": binary(Op.Less, truth),
  ">": binary(Op.Greater, truth),
  "<=": binary(Op.AtMost, truth),
  ">=": binary(Op.AtLeast, truth),
  "&&": binary(Op.And, truth),
  "||": binary(Op.Or, truth),
  "?": binary(Op.Has, truth),
  "!?": binary(Op.HasNot, truth),
  "!": unary(Op.Not, (kinds) => Kind.Truth | (kinds & Kind.List ? Kind.Number : 0)),
  // Not ink's: a choice's condition, which may be a string, before it is joined to another.
  TRUTH: unary(Op.IsTrue, truth),
  "+": binary(Op.Add, like(Kind.List | Kind.Text)),
  "-": binary(Op.Subtract, like(Kind.List)),
  "*": binary(Op.Multiply, like()),
  "/": binary(Op.Divide, like()),
  "%": binary(Op.Remainder, like()),
  "^": binary(Op.Intersect, list),
  _: unary(Op.Negate, like()),
  MIN: binary(Op.Min, like()),
  MAX: binary(Op.Max, like()),
  POW: binary(Op.Power, () => Kind.Number | Kind.Decimal),
  RANDOM: binary(Op.Roll, whole),
  SEED_RANDOM: unary(Op.Seed, () => Kind.Void),
  FLOOR: unary(Op.Floor, like()),
  CEILING: unary(Op.Ceiling, like()),
  INT: unary(Op.Whole, whole),
  FLOAT: unary(Op.ToDecimal, () => Kind.Decimal),
  LIST_MIN: unary(Op.ListMin, list),
  LIST_MAX: unary(Op.ListMax, list),
  LIST_ALL: unary(Op.ListAll, list),
  LIST_INVERT: unary(Op.ListInvert, list),
  LIST_RANDOM: unary(Op.ListRandom, list),
  LIST_COUNT: unary(Op.ListCount, whole),
  LIST_VALUE: unary(Op.ListValue, whole),
  LIST_RANGE: { op: Op.ListRange, arity: 3, gives: list },
  LIST_ITEM: binary(Op.ItemOfValue, list),
}
