import type { Container } from "./inkjs"
import { type Cell, type Frame, Kind, newValue } from "./instructions"

/** A story's variables, counts and frames. Each is made when it is first asked for. */
export class Symbols {
  readonly cells = new Map<string, Cell>()
  readonly frames = new Map<string, Frame>()
  private readonly ids = new Map<object | undefined, number>()

  global(name: string): Cell {
    return this.cell(name, name)
  }

  /** A global if one has this name, and otherwise a temporary of the frame. */
  variable(name: string | null, frame: Frame): Cell {
    const global = this.cells.get(name ?? "")
    return global ?? Object.assign(this.cell(`${frame.id} ${name}`, name ?? ""), { frame })
  }

  counter(container: Container): Cell {
    const cell = this.cell(`#${this.id(container)}`, String(container.path))
    return Object.assign(cell, { kinds: Kind.Number, max: Infinity, isCount: true })
  }

  private cell(key: string, name: string): Cell {
    const cell = this.cells.get(key) ?? { ...newValue(0, 0), name }
    this.cells.set(key, cell)
    return cell
  }

  frame(kind: Frame["kind"], start: string, name: string): Frame {
    const key = `${kind} ${start}`
    const known = this.frames.get(key)
    if (known) return known
    const returnAddress = this.cell(`<${key}`, name)
    const result = newValue(0, 0)
    const frame = { id: this.frames.size, kind, entry: { at: -1 }, returnAddress, result }
    if (kind !== "story") Object.assign(returnAddress, { frame, max: 0xffff })
    this.frames.set(key, frame)
    return frame
  }

  /** A number that stands for an object in keys. */
  id(object: object | undefined): number {
    if (!this.ids.has(object)) this.ids.set(object, this.ids.size)
    return this.ids.get(object) ?? 0
  }
}
