/* eslint-disable @typescript-eslint/no-explicit-any */
export {}

declare global {
  interface ReadonlyMap<K, V> {
    readonly size: number
    get(key: K): V | undefined
    has(key: K): boolean
    forEach(visit: (value: V, key: K, map: this) => void): void
    keys(): IterableIterator<K>
    values(): IterableIterator<V>
    entries(): IterableIterator<[K, V]>
    [Symbol.iterator](): IterableIterator<[K, V]>
  }
  interface Map<K, V> extends ReadonlyMap<K, V> {
    set(key: K, value: V): this
    delete(key: K): boolean
    clear(): void
  }
  interface MapConstructor {
    new (): Map<any, any>
    new <K, V>(entries?: readonly (readonly [K, V])[] | null): Map<K, V>
    new <K, V>(entries?: Iterable<readonly [K, V]> | null): Map<K, V>
    readonly prototype: Map<any, any>
  }
  var Map: MapConstructor

  interface ReadonlySet<T> {
    readonly size: number
    has(item: T): boolean
    forEach(visit: (item: T, same: T, set: this) => void): void
    keys(): IterableIterator<T>
    values(): IterableIterator<T>
    entries(): IterableIterator<[T, T]>
    [Symbol.iterator](): IterableIterator<T>
  }
  interface Set<T> extends ReadonlySet<T> {
    add(item: T): this
    delete(item: T): boolean
    clear(): void
  }
  interface SetConstructor {
    new <T = any>(items?: readonly T[] | null): Set<T>
    new <T = any>(items?: Iterable<T> | null): Set<T>
    readonly prototype: Set<any>
  }
  var Set: SetConstructor
}
