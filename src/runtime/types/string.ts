/* eslint-disable @typescript-eslint/no-explicit-any */
export {}

type Replacement = string | ((match: string, ...rest: any[]) => string)

declare global {
  interface String {
    at(index: number): string | undefined
    codePointAt(index: number): number | undefined
    concat(...others: string[]): string
    localeCompare(other: string): number
    match(pattern: RegExp): RegExpMatchArray | null
    matchAll(pattern: RegExp): IterableIterator<RegExpExecArray>
    padEnd(length: number, filler?: string): string
    padStart(length: number, filler?: string): string
    repeat(count: number): string
    replace(part: string | RegExp, replacement: Replacement): string
    replaceAll(part: string | RegExp, replacement: Replacement): string
    search(pattern: RegExp): number
    split(separator: RegExp | string, limit?: number): string[]
    substr(start: number, count?: number): string
    substring(start: number, end?: number): string
    trimEnd(): string
    trimStart(): string
  }

  interface RegExp {
    readonly source: string
    readonly flags: string
    readonly global: boolean
    lastIndex: number
    exec(text: string): RegExpExecArray | null
    test(text: string): boolean
  }
  interface RegExpConstructor {
    /** The pattern and the flags must be constants. */
    new (pattern: string | RegExp, flags?: string): RegExp
    readonly prototype: RegExp
  }
  var RegExp: RegExpConstructor
  interface RegExpMatchArray extends Array<string> {
    index?: number
    input?: string
    groups?: { [name: string]: string }
  }
  interface RegExpExecArray extends RegExpMatchArray {
    index: number
    input: string
  }

  interface StringConstructor {
    (value?: unknown): string
    fromCodePoint(...codes: number[]): string
  }
}
