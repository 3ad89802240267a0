import { Random } from "pocket-brick"
import { Header, Op, Word } from "./table-rules"
import { Blitter, Manuscript } from "./text-rules"

/** What a variable holds. Undefined is a function's lack of a result. */
export type Value = number | boolean | undefined | Box

/** A kind of value that a feature brings. It never changes once it is made. */
export interface Box {
  tag: Tag
  /** Adds the numbers that the loader of its tag reads. */
  save(to: number[]): void
  isTrue?(): boolean
  print?(out: Manuscript): void
  /** How it reads within a string. */
  spell?(): string
  /** This is `a` or `b`. Returns undefined if the operation does not apply, and NaN for a bad number. */
  operate?(op: Op, a: Value, b: Value, dice: Random): Value
}

/** What stands in a save before, or for, any value but a number outside these. Each packs into a byte. */
export enum Tag {
  Void = -64,
  False,
  True,
  Number,
  // An operation is left to whichever of its operands comes last here.
  Ref,
  Decimal,
  Text,
  Target,
  List,
}

/** What differs between the device and Node. */
export interface Host {
  blitter: Blitter
  /** Announces work, in the VM's ops, so that the device can yield in good time. */
  spend: (ops: number) => void
}

/** A story's tables, and what its features have added. `T` is a turn of it. */
export interface StoryOf<T> {
  table: Buffer
  /** Only if its pictures and tunes do not fit in `table`. */
  mediaTables?: Buffer[]
  dictionary: Buffer
  /** For its own codes of the characters beyond ASCII. */
  font?: Buffer
  host: Host
  /** By instruction. */
  extras: ((turn: T, operand: number) => void)[]
  /** If it can hold more than whole numbers: how those are saved, and the loader of each tag. */
  toNumbers?: (values: Value[]) => number[]
  toValues?: (numbers: number[]) => Value[]
  loaders?: ((next: () => number) => Box)[]
}

/** A story as a turn begins. The same position always gives the same turn. */
export interface Position {
  memory: Value[]
  /** For each call under way, its caller's temporaries and the place to return to. Then the callee's. */
  locals: Value[]
}

export function firstPosition(table: Buffer, seed: number): Position {
  const memory = [0, seed]
  for (let word = Word.Fields; word < table[Header.Words]; word += 1) memory[word] = 0
  return { memory, locals: [] }
}

export function savePosition<T>(story: StoryOf<T>, position: Position): number[] {
  const values = [...position.memory, ...position.locals]
  return story.toNumbers ? story.toNumbers(values) : (values as number[])
}

export function loadPosition<T>(story: StoryOf<T>, saved: number[]): Position {
  const values = story.toValues ? story.toValues(saved) : saved
  const words = story.table[Header.Words]
  return { memory: values.slice(0, words), locals: values.slice(words) }
}
