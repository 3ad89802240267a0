// Iterables and generators. A list is whatever has a length and indexes: an array, a string or a Buffer.
/* eslint-disable @typescript-eslint/no-explicit-any -- these take any value of any program */

interface Step {
  value: unknown
  done: boolean
}

function isList(value: unknown): boolean {
  return Array.isArray(value) || typeof value === "string" || value instanceof Buffer
}

/** A list or an iterator. An iterable of the library may give either. */
export function sourceOf(iterable: any): any {
  return isList(iterable) ? iterable : iterable[Symbol.iterator]()
}

/** A list of at least the first `count` items. */
export function listOf(iterable: unknown, count = Infinity): any {
  const source = sourceOf(iterable)
  if (isList(source)) return source
  const list = []
  while (list.length < count) {
    const step = source.next()
    if (step.done) return list
    list.push(step.value)
  }
  closeSource(source)
  return list
}

export function itemsOf(iterable: unknown): unknown[] {
  const list = listOf(iterable)
  if (Array.isArray(list)) return list
  const array = []
  for (const item of list) array.push(item)
  return array
}

/** The list that a `for…of` goes through. For an iterator it holds one item at a time. */
export function cursorOf(source: unknown): unknown {
  return isList(source) ? source : []
}

export function refill(cursor: unknown[], source: any): boolean {
  if (cursor === source) return false
  const step = source.next()
  if (step.done) return false
  cursor[0] = step.value
  return true
}

export function closeSource(source: any): void {
  source.return?.()
}

export function iteratorOf(iterable: unknown): unknown {
  const source = sourceOf(iterable)
  return isList(source) ? new ListIterator(source) : source
}

/** `value[Symbol.iterator]`, which code reads to ask whether a value is iterable. */
export function iteratorMethodOf(value: any): unknown {
  return isList(value) ? () => new ListIterator(value) : value[Symbol.iterator]
}

class ListIterator {
  private index = 0

  constructor(private list: unknown[]) {}

  next(): Step {
    const done = this.index >= this.list.length
    return { value: done ? undefined : this.list[this.index++], done }
  }

  [Symbol.iterator](): this {
    return this
  }
}

const ENDED = -1

export class RunningGenerator {
  /** The `yield` to go on from. The body sets it as it yields, so one that returns or throws has ended. */
  private place = 0

  constructor(private resume: (generator: unknown, place: number, sent: unknown) => unknown) {}

  next(sent?: unknown): Step {
    const { place } = this
    this.place = ENDED
    const value = place === ENDED ? undefined : this.resume(this, place, sent)
    return { value, done: this.place === ENDED }
  }

  return(value?: unknown): Step {
    this.place = ENDED
    return { value, done: true }
  }

  /** No `yield` is inside a `try`, so the generator cannot catch it. */
  throw(error: unknown): never {
    this.place = ENDED
    throw error
  }

  [Symbol.iterator](): this {
    return this
  }
}
