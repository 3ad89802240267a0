// What is known of the numbers that an expression can give. It says where the VM's own ops are right.

export interface Range {
  /** Every number is smaller than 2^bits, or is the lowest int32. */
  bits: number
  hasFractions: boolean
  /** Whether it can be NaN, or undefined. */
  hasGaps: boolean
}

export const whole = (bits: number): Range => ({ bits, hasFractions: false, hasGaps: false })

export const NOTHING = whole(0)
export const INT32 = whole(31)
export const GAP: Range = { ...NOTHING, hasGaps: true }
export const ANY: Range = { bits: Infinity, hasFractions: true, hasGaps: true }

/** A count takes fewer than 2^28 steps, which would keep a chip busy for hours. */
const STEP_BITS = 28
/** The VM writes whole numbers right up to 14 digits. */
const WRITTEN_BITS = 46

export function isInt32({ bits, hasFractions }: Range): boolean {
  return bits <= 31 && !hasFractions
}

export function isWrittenRight({ bits, hasFractions }: Range): boolean {
  return bits <= WRITTEN_BITS && !hasFractions
}

export function constant(value: number): Range {
  if (Number.isNaN(value)) return GAP
  const bits = Math.ceil(Math.log2(Math.floor(Math.abs(value)) + 1))
  return { bits, hasFractions: value !== Math.floor(value), hasGaps: false }
}

export function either(...ranges: Range[]): Range {
  return ranges.reduce(
    (a, b) => ({
      bits: Math.max(a.bits, b.bits),
      hasFractions: a.hasFractions || b.hasFractions,
      hasGaps: a.hasGaps || b.hasGaps,
    }),
    NOTHING,
  )
}

export function negated(range: Range): Range {
  return range.bits === 31 ? { ...range, bits: 32 } : range
}

export function rounded(range: Range): Range {
  return range.hasFractions ? { ...range, bits: range.bits + 1, hasFractions: false } : range
}

/** Of a variable that starts in `range`, and to which a `step` is added again and again. */
export function counted(range: Range, step: Range): Range {
  const sum = either(range, { ...step, bits: step.bits + STEP_BITS })
  return sum.bits === 30 || sum.bits === 31 ? { ...sum, bits: 32 } : sum
}

/** `known` is the right side's value, if it is a constant. */
export function operated(operator: string, a: Range, b: Range, known?: number): Range {
  const both = either(a, b)
  const withGaps = both.hasGaps || both.bits === Infinity
  switch (operator) {
    case "+":
    case "-":
      return { ...both, bits: both.bits + 1, hasGaps: withGaps }
    case "*":
      return { ...both, bits: a.bits + b.bits, hasGaps: withGaps }
    case "/":
      return known !== undefined && Math.abs(known) >= 1 ? { ...a, hasFractions: true } : ANY
    case "%":
      return { ...both, bits: Math.min(a.bits, b.bits), hasGaps: withGaps || !known }
    case "**":
      return known !== undefined && Number.isInteger(known) && known > 0
        ? { ...a, bits: a.bits * known }
        : ANY
    case "&":
      return known !== undefined && known >= 0 && b.bits <= 31 ? whole(b.bits) : INT32
    case ">>":
      return whole(Math.min(a.bits + 1, 31, 32 - ((known ?? 0) & 31)))
    case ">>>":
      return whole(32 - ((known ?? 0) & 31))
    case "|":
    case "^":
    case "<<":
      return INT32
    case "&&":
    case "||":
    case "??":
      return both
    case "":
    case ",":
      return b
    default:
      return whole(1)
  }
}

/** Of `Math.name(…)`. */
export function ofMath(name: string, args: Range[]): Range {
  const all = either(...args)
  if (["floor", "ceil", "round", "trunc"].includes(name)) return rounded(all)
  if (["min", "max", "constrain"].includes(name)) return all
  if (["imul", "idiv", "randomInt", "clz32"].includes(name)) return INT32
  if (name === "abs") return negated(all)
  if (name === "sign") return { ...whole(1), hasGaps: all.hasGaps }
  return name === "random" ? { ...NOTHING, hasFractions: true } : ANY
}
