export {}

declare global {
  interface Number {
    toExponential(places?: number): string
    toFixed(places?: number): string
    toPrecision(digits?: number): string
    toString(radix?: number): string
  }

  interface NumberConstructor {
    (value: unknown): number
    readonly EPSILON: number
    readonly MAX_SAFE_INTEGER: number
    readonly MIN_SAFE_INTEGER: number
    readonly MAX_VALUE: number
    readonly MIN_VALUE: number
    readonly NaN: number
    readonly NEGATIVE_INFINITY: number
    readonly POSITIVE_INFINITY: number
    isFinite(value: unknown): boolean
    isInteger(value: unknown): boolean
    isNaN(value: unknown): boolean
    isSafeInteger(value: unknown): boolean
    parseFloat(text: string): number
    parseInt(text: string, radix?: number): number
  }
  var Number: NumberConstructor

  function isFinite(x: number): boolean
  function parseInt(text: string, radix?: number): number

  interface Math {
    acos(x: number): number
    asin(x: number): number
    atan(x: number): number
    atan2(y: number, x: number): number
    clz32(x: number): number
    cos(x: number): number
    cosh(x: number): number
    expm1(x: number): number
    fround(x: number): number
    hypot(...sides: number[]): number
    log1p(x: number): number
    sin(x: number): number
    sinh(x: number): number
    tan(x: number): number
    tanh(x: number): number
    trunc(x: number): number
  }
}
