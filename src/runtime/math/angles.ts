// The polynomials' coefficients, and the parts of π, are those published in Sun's fdlibm.
import { productError } from "./binary"
import { mathSqrt } from "./powers"

/** A quarter turn is the sum of these three. The first two have 33 bits each. */
const QUARTER_HIGH = 1.5707963267341256
const QUARTER_MIDDLE = 6.077100506303966e-11
const QUARTER_LOW = 2.0222662487959506e-21
const PI_LOW = 1.2246467991473532e-16

export function mathSin(x: number): number {
  return x < 0 ? -wave(-x, 0) : wave(x, 0)
}

export function mathCos(x: number): number {
  return wave(Math.abs(x), 1)
}

export function mathTan(x: number): number {
  return mathSin(x) / mathCos(x)
}

/** The sine of an angle of 0 or more, that many quarter turns later. */
function wave(angle: number, later: number): number {
  if (!(angle < Infinity)) return NaN
  // Doubles this large lie too far apart to say where in a turn they are.
  while (angle > 1e15) angle /= 0x10000
  const quarters = Math.floor(angle * (2 / Math.PI) + 0.5)
  let rough = angle - quarters * QUARTER_HIGH
  if (quarters > 0xfffff) rough -= productError(quarters, QUARTER_HIGH)
  const middle = quarters * QUARTER_MIDDLE
  const fine = rough - middle
  const low = quarters * QUARTER_LOW - (rough - fine - middle)
  const x = fine - low
  const tail = fine - x - low
  const quarter = (quarters + later) & 3
  const height = quarter & 1 ? cosineNearZero(x, tail) : sineNearZero(x, tail)
  return quarter & 2 ? -height : height
}

function sineNearZero(x: number, tail: number): number {
  const z = x * x
  const cube = z * x
  let series = 2.7557313707070068e-6 + z * (-2.5050760253406863e-8 + z * 1.58969099521155e-10)
  series = 0.00833333333332249 + z * (-0.0001984126982985795 + z * series)
  if (tail === 0) return x + cube * (-0.16666666666666632 + z * series)
  return x - (z * (0.5 * tail - cube * series) - tail + cube * 0.16666666666666632)
}

function cosineNearZero(x: number, tail: number): number {
  const z = x * x
  let series = -2.7557314351390663e-7 + z * (2.087572321298175e-9 + z * -1.1359647557788195e-11)
  series = -0.001388888888887411 + z * (2.480158728947673e-5 + z * series)
  series = z * (0.0416666666666666 + z * series)
  // Taking the same short number from 1 and from z / 2 is exact, and leaves less to round.
  const size = Math.abs(x)
  const short = size < 0.3 ? 0 : size > 0.78125 ? 0.28125 : Math.floor(size * 2 ** 21) / 2 ** 23
  return 1 - short - (0.5 * z - short - (z * series - x * tail))
}

export function mathAtan(x: number): number {
  if (x < 0) return -mathAtan(-x)
  if (x < 7 / 16) return x - atanSeries(x)
  // The rest are measured from the angles whose tangents are 1/2, 1, 3/2 and infinity.
  if (x < 11 / 16)
    return atanFrom(0.4636476090008061, 2.2698777452961687e-17, (2 * x - 1) / (2 + x))
  if (x < 19 / 16) return atanFrom(Math.PI / 4, PI_LOW / 4, (x - 1) / (x + 1))
  if (x < 39 / 16)
    return atanFrom(0.982793723247329, 1.3903311031230998e-17, (x - 1.5) / (1 + 1.5 * x))
  return atanFrom(Math.PI / 2, PI_LOW / 2, -1 / x)
}

function atanFrom(angle: number, angleLow: number, x: number): number {
  return angle - (atanSeries(x) - angleLow - x)
}

/** How far the arctangent of a small number falls short of it. */
function atanSeries(x: number): number {
  const z = x * x
  const w = z * z
  let odd = 0.06661073137387531 + w * (0.049768779946159324 + w * 0.016285820115365782)
  odd = 0.3333333333333293 + w * (0.14285714272503466 + w * (0.09090887133436507 + w * odd))
  let even = -0.0769187620504483 + w * (-0.058335701337905735 + w * -0.036531572744216916)
  even = -0.19999999999876483 + w * (-0.11111110405462356 + w * even)
  return x * (z * odd + w * even)
}

export function mathAtan2(y: number, x: number): number {
  if (y < 0) return -mathAtan2(-y, x)
  if (y === 0 && x === x) return x < 0 ? Math.PI : 0
  const angle = mathAtan(y === Math.abs(x) ? 1 : Math.abs(y / x))
  return x < 0 && angle !== Math.PI / 2 ? Math.PI - (angle - PI_LOW) : angle
}

export function mathAsin(x: number): number {
  return mathAtan2(x, mathSqrt((1 - x) * (1 + x)))
}

export function mathAcos(x: number): number {
  return mathAtan2(mathSqrt((1 - x) * (1 + x)), x)
}
