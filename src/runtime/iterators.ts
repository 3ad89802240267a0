/** What an iterator gives for each place of an array, a Map or a Set. */
export enum Yields {
  Keys,
  Values,
  Entries,
}

export function step(yields: Yields, key: unknown, value: unknown): IteratorResult<unknown> {
  if (yields === Yields.Keys) value = key
  else if (yields === Yields.Entries) value = [key, value]
  return { value, done: false }
}

export function lastStep(): IteratorResult<unknown> {
  return { value: undefined, done: true }
}

/** @devsWhenUsed */
class ArrayIterator {
  private at = 0

  constructor(
    private items: ArrayLike<unknown>,
    private yields: Yields,
  ) {}

  next(): IteratorResult<unknown> {
    if (this.at < this.items.length) return step(this.yields, this.at, this.items[this.at++])
    this.at = Infinity
    return lastStep()
  }

  [Symbol.iterator](): this {
    return this
  }
}

export function arrayKeys(items: ArrayLike<unknown>): ArrayIterator {
  return new ArrayIterator(items, Yields.Keys)
}

export function arrayValues(items: ArrayLike<unknown>): ArrayIterator {
  return new ArrayIterator(items, Yields.Values)
}

export function arrayEntries(items: ArrayLike<unknown>): ArrayIterator {
  return new ArrayIterator(items, Yields.Entries)
}
