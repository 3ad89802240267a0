// `items.name(…)` calls `arrayName(items, …)`. Methods on the prototype would slow every `.length`.
import { fromEitherEnd, itemIndex, within } from "./indexes"
import { listOf } from "./iteration"
import { textOf } from "./text"

type Visit<T, Result> = (item: T, index: number, items: T[]) => Result
type Fold<T> = (sum: unknown, item: T, index: number, items: T[]) => unknown

export function setLength(items: unknown[], length: number): void {
  if (!Array.isArray(items)) (items as { length: number }).length = length
  else resize(items, length)
}

/** The VM leaves old items past the end, where a later write further on would bring them back. */
function resize(items: unknown[], length: number): void {
  if (length < 0 || (length | 0) !== length) throw new RangeError("Invalid array length")
  for (let at = length; at < items.length; at++) items[at] = undefined
  items.insert(Math.min(length, items.length), length - items.length)
}

export function arrayFrom<T>(
  source: ArrayLike<T> & Iterable<T>,
  change?: (item: T, index: number) => T,
): T[] {
  const list: ArrayLike<T> = source[Symbol.iterator] ? listOf(source) : source
  const items: T[] = new Array(within(0x10000, list.length, 0))
  for (let at = 0; at < items.length; at++) items[at] = change ? change(list[at], at) : list[at]
  return items
}

export function arrayAt<T>(items: ArrayLike<T>, index: number): T {
  return items[itemIndex(items.length, index)]
}

export function arrayPop<T>(items: T[]): T {
  const last = items.length - 1
  if (last < 0) return undefined
  const item = items[last]
  items[last] = undefined
  items.insert(last, -1)
  return item
}

export function arrayShift<T>(items: T[]): T {
  const item = items[0]
  if (items.length > 0) remove(items, 0, 1)
  return item
}

/** Empty slots are moved down too, so that no copy of an item stays past the end. */
function remove(items: unknown[], at: number, count: number): void {
  const length = items.length
  items.insert(length, count)
  items.insert(at, -count)
  items.insert(length - count, -count)
}

export function arraySlice<T>(items: T[], start?: number, end?: number): T[] {
  const length = items.length
  return items.slice(fromEitherEnd(length, start, 0), fromEitherEnd(length, end, length))
}

/** `rest` is the count to remove, and then the items to add. */
export function arraySplice<T>(items: T[], start: number, ...rest: T[]): T[] {
  const at = fromEitherEnd(items.length, start, 0)
  const after = items.length - at
  const count = rest.length > 0 ? within(after, rest[0] as number, 0) : after
  const removed = items.slice(at, at + count)
  remove(items, at, count)
  if (rest.length > 1) items.insert(at, rest.length - 1)
  for (let index = 1; index < rest.length; index++) items[at + index - 1] = rest[index]
  return removed
}

export function arrayConcat<T>(items: T[], ...others: (T | T[])[]): T[] {
  const all = items.slice()
  for (const other of others) {
    if (Array.isArray(other)) all.pushRange(other)
    else all.push(other)
  }
  return all
}

export function arrayReverse<T>(items: T[]): T[] {
  for (let left = 0, right = items.length - 1; left < right; left++, right--) {
    const item = items[left]
    items[left] = items[right]
    items[right] = item
  }
  return items
}

export function arrayFill<T>(items: T[], item: T, start?: number, end?: number): T[] {
  const stop = fromEitherEnd(items.length, end, items.length)
  for (let at = fromEitherEnd(items.length, start, 0); at < stop; at++) items[at] = item
  return items
}

export function arrayCopyWithin<T>(items: T[], target: number, start: number, end?: number): T[] {
  let at = fromEitherEnd(items.length, target, 0)
  for (const item of arraySlice(items, start, end)) if (at < items.length) items[at++] = item
  return items
}

export function arrayIndexOf<T>(items: T[], item: T, start?: number): number {
  return items.indexOf(item, fromEitherEnd(items.length, start, 0))
}

export function arrayLastIndexOf<T>(items: T[], item: T, start?: number): number {
  const length = items.length
  const from = start === undefined ? length : itemIndex(length, start)
  return items.lastIndexOf(item, Math.min(from, length - 1))
}

export function arrayIncludes<T>(items: T[], item: T, start?: number): boolean {
  const from = fromEitherEnd(items.length, start, 0)
  if (item === item) return items.indexOf(item, from) >= 0
  for (let at = from; at < items.length; at++) if (items[at] !== items[at]) return true
  return false
}

export function arrayReduce<T>(items: T[], fold: Fold<T>, ...first: unknown[]): unknown {
  const length = items.length
  let at = 0
  let sum = first.length > 0 ? first[0] : firstToFold(items, at++)
  for (; at < length && at < items.length; at++) sum = fold(sum, items[at], at, items)
  return sum
}

export function arrayReduceRight<T>(items: T[], fold: Fold<T>, ...first: unknown[]): unknown {
  let at = items.length - 1
  let sum = first.length > 0 ? first[0] : firstToFold(items, at--)
  for (; at >= 0; at--) if (at < items.length) sum = fold(sum, items[at], at, items)
  return sum
}

function firstToFold<T>(items: T[], at: number): T {
  if (items.length === 0) throw new TypeError("Reduce of empty array with no initial value")
  return items[at]
}

// DeviceScript's own versions of the next five go on past the end of an array that the callback shortens.

export function arrayForEach<T>(items: T[], visit: Visit<T, void>): void {
  const length = items.length
  for (let at = 0; at < length && at < items.length; at++) visit(items[at], at, items)
}

export function arrayFilter<T>(items: T[], test: Visit<T, boolean>): T[] {
  const kept: T[] = []
  const length = items.length
  for (let at = 0; at < length && at < items.length; at++) {
    const item = items[at]
    if (test(item, at, items)) kept.push(item)
  }
  return kept
}

export function arraySome<T>(items: T[], test: Visit<T, boolean>): boolean {
  const length = items.length
  for (let at = 0; at < length && at < items.length; at++)
    if (test(items[at], at, items)) return true
  return false
}

export function arrayEvery<T>(items: T[], test: Visit<T, boolean>): boolean {
  const length = items.length
  for (let at = 0; at < length && at < items.length; at++)
    if (!test(items[at], at, items)) return false
  return true
}

export function arrayMap<T, Result>(items: T[], change: Visit<T, Result>): Result[] {
  const changed: Result[] = new Array(items.length)
  const length = items.length
  for (let at = 0; at < length && at < items.length; at++)
    changed[at] = change(items[at], at, items)
  return changed
}

/** For a test that may return a fraction, which the VM would take as false. */
export function withTrueFractions<T>(test: Visit<T, unknown>): Visit<T, boolean> {
  return (item, index, items) => booleanOf(test(item, index, items))
}

export function booleanOf(value: unknown): boolean {
  return !!value || Math.abs(value as number) > 0
}

export function arrayFlat(items: unknown[], depth = 1): unknown[] {
  const flat: unknown[] = []
  for (const item of items) {
    if (depth >= 1 && Array.isArray(item)) flat.pushRange(arrayFlat(item, depth - 1))
    else flat.push(item)
  }
  return flat
}

export function arrayFlatMap<T>(items: T[], change: Visit<T, unknown>): unknown[] {
  return arrayFlat(items.map(change))
}

export function arrayJoin(items: unknown[], separator?: string): string {
  return items.map((item) => textOf(item ?? "")).join(separator)
}

/** For items that the VM writes as JavaScript does, so that no code for fractions is built in. */
export function joinPlain(items: unknown[], separator?: string): string {
  for (const item of items) {
    if (item == null) return items.map((each) => each ?? "").join(separator)
  }
  return items.join(separator)
}

export function arrayToReversed<T>(items: T[]): T[] {
  return arrayReverse(items.slice())
}

export function arrayToSpliced<T>(items: T[], start: number, ...rest: T[]): T[] {
  const copy = items.slice()
  arraySplice(copy, start, ...rest)
  return copy
}
