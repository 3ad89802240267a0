/* eslint-disable @typescript-eslint/no-explicit-any */
export {}

type Visit<T, Result> = (item: T, index: number, items: T[]) => Result
type Guard<T, Kind extends T> = (item: T, index: number, items: T[]) => item is Kind
type Fold<T, Sum> = (sum: Sum, item: T, index: number, items: T[]) => Sum
type Unwrapped<T> = T extends readonly (infer Item)[] ? Item : T

declare global {
  interface Array<T> {
    concat(...others: (T | ArrayLike<T>)[]): T[]
    copyWithin(target: number, start: number, end?: number): this
    entries(): IterableIterator<[number, T]>
    fill(item: T, start?: number, end?: number): this
    filter<Kind extends T>(test: Guard<T, Kind>): Kind[]
    find<Kind extends T>(test: Guard<T, Kind>): Kind | undefined
    flat<Items>(this: Items, depth?: 1): Unwrapped<Unwrapped<Items>>[]
    flat(depth: number): any[]
    flatMap<Result>(change: Visit<T, Result | Result[]>): Result[]
    keys(): IterableIterator<number>
    reduceRight(fold: Fold<T, T>, first?: T): T
    reduceRight<Sum>(fold: Fold<T, Sum>, first: Sum): Sum
    reverse(): T[]
    splice(start: number, count?: number, ...added: T[]): T[]
    toReversed(): T[]
    toSorted(compare?: (a: T, b: T) => number): T[]
    toSpliced(start: number, count?: number, ...added: T[]): T[]
    values(): IterableIterator<T>
  }

  interface ArrayConstructor {
    from<T>(source: Iterable<T> | ArrayLike<T>): T[]
    from<T, Result>(
      source: Iterable<T> | ArrayLike<T>,
      change: (item: T, index: number) => Result,
    ): Result[]
    of<T>(...items: T[]): T[]
  }
}

declare module "@devicescript/core" {
  interface Buffer {
    fill(byte: number, start?: number, end?: number): this
    set(source: number[], offset?: number): void
    [Symbol.iterator](): IterableIterator<number>
  }
}
