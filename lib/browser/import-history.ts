import * as z from "zod/mini"
import { keepUnreadable } from "./set-aside"
import { hasRoomFor, readStored, writeForThisPage, writeStored } from "./storage"

/** Which button brings a copy back. */
export type Direction = "undo" | "redo"

/** Each copy is the text of a saves file. The latest comes last. */
const COPIES = z.object({ undo: z.array(z.string()), redo: z.array(z.string()) })
type Copies = z.infer<typeof COPIES>

/** A copy of all the saves that an import, an undo or a redo has replaced. None is overwritten. */
export class ImportHistory {
  private readonly name: string

  constructor(private readonly savesName: string) {
    this.name = `${savesName}.history`
  }

  latest(direction: Direction): string | undefined {
    return this.read()[direction].at(-1)
  }

  /** Whether a copy that is added now will outlast the page. */
  hasRoomFor(direction: Direction, copy: string): boolean {
    return hasRoomFor(this.name, JSON.stringify(this.with(direction, copy)))
  }

  /** Returns whether the copy will outlast the page. */
  add(direction: Direction, copy: string): boolean {
    return this.write(this.with(direction, copy))
  }

  /** For a copy that is in use again. Unless it `isStored` as the saves, a reload must still find it. */
  remove(direction: Direction, copy: string, isStored: boolean): void {
    const copies = this.without(direction, copy)
    if (isStored) this.write(copies)
    else writeForThisPage(this.name, JSON.stringify(copies))
  }

  private with(direction: Direction, copy: string): Copies {
    const copies = this.without(direction, copy)
    copies[direction].push(copy)
    return copies
  }

  private without(direction: Direction, copy: string): Copies {
    const copies = this.read()
    return { ...copies, [direction]: copies[direction].filter((other) => other !== copy) }
  }

  private read(): Copies {
    const text = readStored(this.name)
    if (text === undefined) return this.readSingleCopy()
    try {
      return COPIES.parse(JSON.parse(text))
    } catch {
      keepUnreadable(this.name, text, "The copies for Undo import are damaged")
      return { undo: [], redo: [] }
    }
  }

  /** Earlier releases kept one copy, with a word for what had replaced it. */
  private readSingleCopy(): Copies {
    const copy = readStored(`${this.savesName}.replaced`)
    const copies = copy === undefined ? [] : [copy]
    const wasUndone = readStored(`${this.savesName}.replaced-by`) === "undo"
    return wasUndone ? { undo: [], redo: copies } : { undo: copies, redo: [] }
  }

  private write(copies: Copies): boolean {
    return writeStored(this.name, JSON.stringify(copies))
  }
}
