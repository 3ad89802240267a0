// Roots, powers and logarithms. The polynomials' coefficients are those published in Sun's fdlibm.
import { binaryExponent, productError, timesTwoTo } from "./binary"

// A constant in two parts has more digits than one double. A whole number times LN2_HIGH is exact.
const LN2_HIGH = 0.6931471803691238
const LN2_LOW = 1.9082149292705877e-10
const LOG2E_LOW = 2.0355273740931033e-17
const LOG10E_LOW = 1.098319650216765e-17

export function mathSqrt(x: number): number {
  if (!(x > 0 && x < Infinity)) return x < 0 ? NaN : +x
  const half = binaryExponent(x) >> 1
  const scaled = timesTwoTo(x, -2 * half)
  // Newton's method from a line that is within 3%. Its last step is on the exact error.
  let root = 0.6863 + 0.3431 * scaled
  root = (root + scaled / root) * 0.5
  root = (root + scaled / root) * 0.5
  root = (root + scaled / root) * 0.5
  root = (root + scaled / root) * 0.5
  root += (scaled - root * root - productError(root, root)) / (2 * root)
  return timesTwoTo(root, half)
}

export function mathCbrt(x: number): number {
  if (!(Math.abs(x) > 0 && Math.abs(x) < Infinity)) return +x
  const root = Math.sign(x) * mathExp(mathLog(Math.abs(x)) / 3)
  const square = root * root
  const error = x - square * root - productError(square, root) - productError(root, root) * root
  return root + error / (3 * square)
}

export function mathHypot(...sides: number[]): number {
  let longest = 0
  for (const side of sides) if (Math.abs(side) > longest) longest = Math.abs(side)
  if (longest === Infinity) return longest
  let sum = 0
  let lost = 0
  for (const side of sides) {
    const share = longest > 0 ? side / longest : side
    const term = share * share - lost
    lost = sum + term - sum - term
    sum += term
  }
  return mathSqrt(sum) * longest
}

export function mathExp(x: number): number {
  return x === 1 ? Math.E : exponential(x, 0)
}

/** e to the power `x + tail`. */
function exponential(x: number, tail: number): number {
  if (!(Math.abs(x) < 746)) return x < 0 ? 0 : x * Infinity
  const twos = Math.round(x * Math.LOG2E)
  const high = x - twos * LN2_HIGH
  const low = twos * LN2_LOW - tail
  const r = high - low
  const z = r * r
  let series = -1.6533902205465252e-6 + z * 4.1381367970572385e-8
  series = -0.0027777777777015593 + z * (6.613756321437934e-5 + z * series)
  const c = r - z * (0.16666666666666602 + z * series)
  return timesTwoTo(1 - (low - (r * c) / (2 - c) - high), twos)
}

/** The power of two that brings a number between √½ and √2. */
function nearestExponent(x: number): number {
  const twos = binaryExponent(x)
  return timesTwoTo(x, -twos) > Math.SQRT2 ? twos + 1 : twos
}

/** With s = (m - 1) / (m + 1), the logarithm of m is `2 * s + s * logSeries(s)`. */
function logSeries(s: number): number {
  const z = s * s
  const w = z * z
  const even = 0.3999999999940942 + w * (0.22222198432149784 + w * 0.15313837699209373)
  const odd = 0.2857142874366239 + w * (0.1818357216161805 + w * 0.14798198605116586)
  return z * (0.6666666666666735 + w * odd) + w * even
}

function logAtEdge(x: number): number {
  return x > 0 ? Infinity : +x === 0 ? -Infinity : NaN
}

export function mathLog(x: number): number {
  if (!(x > 0 && x < Infinity)) return logAtEdge(x)
  const twos = nearestExponent(x)
  const f = timesTwoTo(x, -twos) - 1
  const s = f / (2 + f)
  const series = logSeries(s)
  const halfSquare = 0.5 * f * f
  const isFar = f > 0.38 || f < -0.28
  const correction = isFar
    ? halfSquare - (s * (halfSquare + series) + twos * LN2_LOW)
    : s * (f - series) - twos * LN2_LOW
  return twos * LN2_HIGH - (correction - f)
}

/** The logarithm of x, times `factor + factorLow`, as a double and what is left over. */
function scaledLog(x: number, factor: number, factorLow: number): number[] {
  const twos = nearestExponent(x)
  const f = timesTwoTo(x, -twos) - 1
  const divisor = 2 + f
  const s = f / divisor
  const sLow = (f - s * divisor - productError(s, divisor) - s * (f - (divisor - 2))) / divisor
  const rough = twos * LN2_HIGH + 2 * s
  const small = (2 * sLow) / (1 - s * s) + s * logSeries(s) + twos * LN2_LOW
  const rest = twos * LN2_HIGH - rough + 2 * s + small
  const log = rough + rest
  const logLow = rough - log + rest
  return [log * factor, productError(log, factor) + logLow * factor + log * factorLow]
}

function logInBase(x: number, factor: number, factorLow: number): number {
  if (!(x > 0 && x < Infinity)) return logAtEdge(x)
  const log = scaledLog(x, factor, factorLow)
  return log[0] + log[1]
}

export function mathLog2(x: number): number {
  return logInBase(x, Math.LOG2E, LOG2E_LOW)
}

export function mathLog10(x: number): number {
  return logInBase(x, Math.LOG10E, LOG10E_LOW)
}

export function mathPow(x: number, y: number): number {
  if (Math.floor(y) === y) return wholePower(x, y)
  if (y === 0.5 && x >= 0) return mathSqrt(x)
  if (x === 0 || Math.abs(x) === Infinity)
    return y === y ? wholePower(Math.abs(x), y < 0 ? -1 : 1) : NaN
  if (!(x > 0)) return NaN
  const log = scaledLog(x, y, 0)
  return exponential(log[0], log[1])
}

/** By squaring. Each product carries what rounding took from it, so the error does not build up. */
export function wholePower(x: number, y: number): number {
  if (!(Math.abs(y) < Infinity)) return (Math.abs(x) - 1) * y < 0 ? 0 : (Math.abs(x) - 1) * y
  let power = 1
  let powerLow = 0
  let xLow = 0
  for (let left = Math.abs(y); left > 0;) {
    const half = Math.floor(left / 2)
    if (left > half * 2) {
      powerLow = errorOfProduct(power, powerLow, x, xLow)
      power *= x
    }
    left = half
    if (left > 0) {
      xLow = errorOfProduct(x, xLow, x, xLow)
      x *= x
    }
  }
  if (!(Math.abs(power) > 0 && Math.abs(power) < Infinity)) return y < 0 ? 1 / power : power
  if (y >= 0) return power + powerLow
  const inverse = 1 / power
  return inverse + inverse * (1 - inverse * power - errorOfProduct(inverse, 0, power, powerLow))
}

function errorOfProduct(a: number, aLow: number, b: number, bLow: number): number {
  // Small whole numbers are the usual case, and are exact.
  const product = a * b
  if ((product | 0) === product && (a | 0) === a && (b | 0) === b && aLow === 0 && bLow === 0)
    return 0
  return productError(a, b) + a * bLow + aLow * b
}

// Near 0, the next two cancel the error of rounding 1 + x by using it twice.

export function mathLog1p(x: number): number {
  const sum = 1 + x
  return sum === 1 || sum === Infinity ? x : mathLog(sum) * (x / (sum - 1))
}

export function mathExpm1(x: number): number {
  const power = mathExp(x)
  if (power === 1) return x
  return Math.abs(x) < 1 ? (power - 1) * (x / mathLog(power)) : power - 1
}

export function mathSinh(x: number): number {
  return (mathExpm1(x) - mathExpm1(-x)) / 2
}

export function mathCosh(x: number): number {
  return (mathExp(x) + mathExp(-x)) / 2
}

export function mathTanh(x: number): number {
  const fall = mathExpm1(-2 * Math.abs(x))
  return (Math.sign(x) * -fall) / (fall + 2)
}
