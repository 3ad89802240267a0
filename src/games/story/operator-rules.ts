import { Random } from "pocket-brick"
import { Op } from "./table-rules"

/** Any operator from Op.Equal to Op.Roll. A truth counts as 0 or 1, and NaN is no result. */
export function calculate(op: Op, a: number, b: number, dice: Random): number | boolean {
  if (op === Op.Equal) return +a === +b
  if (op === Op.And) return a * b !== 0
  if (op === Op.Less) return a < b
  if (op === Op.Greater) return a > b
  if (op === Op.Add) return a + b
  if (op === Op.Subtract) return a - b
  if (op === Op.NotEqual) return +a !== +b
  if (op === Op.AtMost) return a <= b
  if (op === Op.AtLeast) return a >= b
  if (op === Op.Or) return a * a + b * b !== 0
  if (op === Op.Min) return a < b ? a : b
  if (op === Op.Max) return a > b ? a : b
  if (op === Op.Multiply) return a * b
  if (op === Op.Roll) return ((b - a + 1) | 0) > 0 && b >= a ? a + dice.below(b - a + 1) : NaN
  if (!b) return NaN
  return op === Op.Divide ? Math.floor(a / b) : a % b
}
