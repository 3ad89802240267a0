// With the other files here: what the runtime adds to DeviceScript's types. Editors get them too.
/* eslint-disable @typescript-eslint/no-explicit-any, @typescript-eslint/no-empty-object-type */
export {}

declare global {
  interface IteratorYieldResult<T> {
    done?: false
    value: T
  }
  interface IteratorReturnResult<T> {
    done: true
    value: T
  }
  type IteratorResult<T, Return = any> = IteratorYieldResult<T> | IteratorReturnResult<Return>

  interface Iterator<T, Return = any, Next = any> {
    next(...given: [] | [Next]): IteratorResult<T, Return>
    return?(value?: Return): IteratorResult<T, Return>
    throw?(error?: any): IteratorResult<T, Return>
  }
  interface Iterable<T> {
    [Symbol.iterator](): Iterator<T>
  }
  interface IterableIterator<T> extends Iterator<T> {
    [Symbol.iterator](): IterableIterator<T>
  }
  interface Generator<T = unknown, Return = any, Next = any> extends Iterator<T, Return, Next> {
    return(value?: Return): IteratorResult<T, Return>
    throw(error: any): IteratorResult<T, Return>
    [Symbol.iterator](): Generator<T, Return, Next>
  }

  interface ArrayLike<T> {
    readonly length: number
    readonly [index: number]: T
  }
  /** As lenient as DeviceScript, where a `readonly T[]` passes for a `T[]`. */
  interface ReadonlyArray<T> extends Array<T> {}
  interface TemplateStringsArray extends ReadonlyArray<string> {}
}
