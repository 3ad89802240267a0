/* eslint-disable @typescript-eslint/no-explicit-any, @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unused-vars */
export {}

declare global {
  type PropertyKey = string | number | symbol
  type NoInfer<T> = [T][T extends any ? 0 : never]
  interface ThisType<T> {}

  interface Object {
    hasOwnProperty(key: PropertyKey): boolean
    toString(): string
  }

  interface ObjectConstructor {
    assign<T extends {}, A, B>(target: T, first: A, second: B): T & A & B
    assign<T extends {}, A, B, C>(target: T, first: A, second: B, third: C): T & A & B & C
    create(prototype: object | null): any
    entries<T>(object: { [key: string]: T } | ArrayLike<T>): [string, T][]
    entries(object: {}): [string, any][]
    freeze<T extends { [key: string]: Leaf | object }, Leaf extends string | number | boolean>(
      object: T,
    ): Readonly<T>
    freeze<T>(object: T): Readonly<T>
    fromEntries<T = any>(entries: Iterable<readonly [PropertyKey, T]>): { [key: string]: T }
    fromEntries(entries: Iterable<readonly any[]>): any
    hasOwn(object: object, key: PropertyKey): boolean
    is(a: unknown, b: unknown): boolean
    readonly prototype: object
  }

  interface CallableFunction {
    apply<This, Args extends any[], Result>(
      this: (this: This, ...args: Args) => Result,
      self: This,
      args: Args,
    ): Result
    bind<T>(
      this: T,
      self: unknown,
    ): T extends (this: any, ...args: infer A) => infer R ? (...args: A) => R : T
    bind<This, First extends any[], Rest extends any[], Result>(
      this: (this: This, ...args: [...First, ...Rest]) => Result,
      self: This,
      ...first: First
    ): (...rest: Rest) => Result
    call<This, Args extends any[], Result>(
      this: (this: This, ...args: Args) => Result,
      self: This,
      ...args: Args
    ): Result
  }

  interface JSON {
    stringify(value: any, replacer: null | undefined, space: string): string
  }

  interface BooleanConstructor {
    <T>(value?: T): boolean
  }
  var Boolean: BooleanConstructor

  function structuredClone<T>(value: T): T
}
