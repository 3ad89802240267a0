import { Story, Turn } from "../rules"
import { Op } from "../table-rules"
import { Manuscript } from "../text-rules"
import { Box, Tag, Value } from "../value-rules"
import { pushResult } from "./mixed-rules"
import { addLoader } from "./saving-rules"

const LARGEST = 1e38
const SMALLEST = 1e-37
/** 2^29 + 1: a double has 29 bits more than a 32-bit decimal. */
const SPLITTER = 536870913
const MOST_DIGITS = 1e8
const OPS_A_DIGIT = 120

/** A decimal number, which in ink has 32 bits: 7 / 3.0 is 2.3333333. */
class Decimal implements Box {
  tag = Tag.Decimal

  constructor(
    private story: Story,
    readonly value: number,
  ) {}

  /** Adds the fewest digits that give this number, and how many of them follow the point. */
  save(to: number[]): void {
    const size = Math.abs(this.value)
    let places = size === 0 ? 0 : -1 - Math.floor(Math.log(size) / Math.log(10))
    let digits = 0
    for (; ; places += 1) {
      this.story.host.spend(OPS_A_DIGIT)
      digits = Math.floor(shifted(size, -places) + 0.5)
      if (digits >= MOST_DIGITS || narrow(shifted(digits, places)) === size) break
    }
    to.push(this.value < 0 ? -digits : digits, places)
  }

  isTrue(): boolean {
    return this.value !== 0
  }

  spell(): string {
    const saved: number[] = []
    this.save(saved)
    let digits = "" + Math.abs(saved[0])
    let places = saved[1]
    for (; places < 0; places += 1) digits += "0"
    while (digits.length <= places) digits = "0" + digits
    const point = digits.length - places
    const fraction = places ? "." + digits.slice(point) : ""
    return (saved[0] < 0 ? "-" : "") + digits.slice(0, point) + fraction
  }

  print(out: Manuscript): void {
    out.addString(this.spell())
  }

  operate(op: Op, first: Value, second: Value): Value {
    const a = numberOf(first)
    const b = numberOf(second)
    if (op < Op.Add) return compare(op, a, b)
    if (op === Op.Whole) return towardsZero(a)
    const result = reckon(op, a, b)
    return result === undefined ? undefined : decimal(this.story, result)
  }
}

function compare(op: Op, a: number, b: number): boolean {
  if (op === Op.Not) return a === 0
  if (op === Op.And) return a !== 0 && b !== 0
  if (op === Op.Or) return a !== 0 || b !== 0
  if (a === b) return op === Op.Equal || op === Op.AtMost || op === Op.AtLeast
  if (op === Op.NotEqual) return true
  return a < b ? op === Op.Less || op === Op.AtMost : op === Op.Greater || op === Op.AtLeast
}

function reckon(op: Op, a: number, b: number): number | undefined {
  switch (op) {
    case Op.Add:
      return a + b
    case Op.Subtract:
      return a - b
    case Op.Multiply:
      return a * b
    case Op.Divide:
      return a / b
    case Op.Remainder:
      return a - b * towardsZero(a / b)
    case Op.Min:
      return a < b ? a : b
    case Op.Max:
      return a > b ? a : b
    case Op.Negate:
      return -a
    case Op.Floor:
      return Math.floor(a)
    case Op.Ceiling:
      return Math.ceil(a)
  }
  return undefined
}

/** Rounds to 32 bits by Veltkamp's splitting, since the VM has no Math.fround. */
export function narrow(value: number): number {
  const large = value * SPLITTER
  return large - (large - value)
}

function shifted(digits: number, places: number): number {
  return places < 0 ? digits * Math.pow(10, -places) : digits / Math.pow(10, places)
}

function towardsZero(value: number): number {
  return value < 0 ? Math.ceil(value) : Math.floor(value)
}

/** NaN where there is no such decimal. */
function decimal(story: Story, value: number): Decimal | number {
  const size = Math.abs(value)
  return size < LARGEST ? new Decimal(story, size < SMALLEST ? 0 : narrow(value)) : NaN
}

function isNumeric(value: Value): boolean {
  return value instanceof Decimal || typeof value === "number" || typeof value === "boolean"
}

function numberOf(value: Value): number {
  return value instanceof Decimal ? value.value : narrow(+(value as number))
}

function power(turn: Turn): void {
  const exponent = turn.popValue()
  const base = turn.popValue()
  if (!isNumeric(base) || !isNumeric(exponent)) return pushResult(turn, undefined)
  const result = Math.pow(numberOf(base), numberOf(exponent))
  const isWhole = typeof base !== "object" && typeof exponent !== "object"
  const staysWhole = isWhole && (exponent as number) >= 0 && Math.abs(result) < 2147483647
  pushResult(turn, staysWhole ? Math.floor(result + 0.5) : decimal(turn.story, result))
}

export function withDecimals(story: Story): Story {
  // The digits are on the stack, with the places on top.
  story.extras[Op.Decimal] = (turn: Turn): void => {
    const places = turn.popValue() as number
    pushResult(turn, decimal(story, shifted(turn.popValue() as number, places)))
  }
  story.extras[Op.ToDecimal] = (turn: Turn): void => {
    const value = turn.popValue()
    pushResult(turn, isNumeric(value) ? decimal(story, numberOf(value)) : undefined)
  }
  story.extras[Op.Power] = power
  return addLoader(story, Tag.Decimal, (next: () => number): Box => {
    const digits = next()
    return new Decimal(story, narrow(shifted(digits, next())))
  })
}
