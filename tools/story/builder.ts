import { UserError } from "../../lib/errors"
import { Op } from "../../src/games/story/table-rules"
import type { Ink } from "./ink"
import type { Container, InkObject } from "./inkjs"
import { STORY_LIMITS } from "./limits"
import { type Action, type Cell, Kind, type Label, type Listing, type Value } from "./listing"
import { OPERATORS } from "./operators"

const LOGIC = ["&&", "||", "!", "TRUTH"]
const COMPARISONS = ["==", "!=", "<", ">", "<=", ">="]

/** Writes a listing, and follows what each instruction does to the stack. */
export class Builder {
  readonly listing: Listing = {
    instructions: [],
    places: [],
    cells: [],
    values: [],
    counters: new Map(),
    literals: [],
  }
  stack: Value[] = []
  /** The ink that is being compiled, and the function that it is in. */
  source: InkObject
  scope?: Container
  private readonly pending: (() => void)[] = []
  private readonly variables = new Map<string, Cell>()

  constructor(readonly ink: Ink) {
    this.source = ink.story.mainContentContainer
  }

  emit(action: Action, servesPrinting = false): void {
    const { instructions } = this.listing
    if (instructions.length > STORY_LIMITS.flash) {
      throw new UserError(`${this.line()}: the story is too large for the handheld. Shorten it.`)
    }
    instructions.push({ ...action, source: this.source, scope: this.scope, servesPrinting })
  }

  line(): string {
    return this.ink.placeOf(this.source)
  }

  complain(problem: string): void {
    this.ink.problems.add(`${this.line()}: ${problem}`)
  }

  /** The label of the next instruction. */
  here(): Label {
    return { at: this.listing.instructions.length }
  }

  /** The label of code that `write` will emit later, starting with the stack as it is now. */
  later(write: () => void): Label {
    const label = { at: -1 }
    const now = { stack: [...this.stack], source: this.source, scope: this.scope }
    this.pending.push(() => {
      Object.assign(this, now)
      label.at = this.here().at
      write()
    })
    return label
  }

  writePending(): void {
    for (let write = this.pending.pop(); write; write = this.pending.pop()) write()
  }

  place(label: Label, origin: InkObject): number {
    return this.listing.places.push({ label, origin }) - 1
  }

  value(kinds: number, max = Infinity, more: Partial<Value> = {}): Value {
    const value = { kinds, max, sources: [], operands: [], enough: 0, ...more }
    this.listing.values.push(value)
    return value
  }

  cell(role: Cell["role"], name = "", max = role === "count" ? Infinity : 0): Cell {
    const kinds = role === "count" || role === "aid" ? Kind.Number : 0
    const cell = Object.assign(this.value(kinds, max), { role, name })
    this.listing.cells.push(cell)
    return cell
  }

  declareGlobal(name: string): void {
    this.variables.set(name, this.cell("global", name))
  }

  global(name: string): Cell | undefined {
    return this.variables.get(name)
  }

  /** As in ink, knots that are diverted to share their temporaries, and a function has its own. */
  temp(name: string): Cell {
    return this.tempOf(this.scope, name)
  }

  tempOf(scope: Container | undefined, name: string): Cell {
    const key = `${scope?.name ?? ""} ${name}`
    const cell = this.variables.get(key) ?? Object.assign(this.cell("temp", name), { scope })
    this.variables.set(key, cell)
    return cell
  }

  counter(container: Container, make = (): Cell => this.cell("count")): Cell {
    const cell = this.listing.counters.get(container) ?? make()
    this.listing.counters.set(container, cell)
    return cell
  }

  push(action: Action, value: Value): void {
    this.emit(action)
    this.stack.push(value)
  }

  /** Takes a value off the stack for a use that cannot tell `enough` from anything higher. */
  pop(enough = Infinity): Value {
    const value = this.stack.pop()
    if (!value) this.complain("this leads to a knot without giving it its arguments.")
    else value.enough = Math.max(value.enough, enough)
    return value ?? this.value(Kind.Number)
  }

  number(literal: number): void {
    const value = this.value(Kind.Number, literal < 0 ? Infinity : literal, { literal })
    this.push({ is: "number", value: literal }, value)
  }

  load(cell: Cell): void {
    this.push({ is: "load", cell }, cell)
  }

  store(cell: Cell, declares = false): void {
    const value = this.pop()
    // The compiler has said how high its own aids can go.
    if (cell.role === "aid") cell.operands.push(value)
    else cell.sources.push(value)
    this.emit({ is: "store", cell, value, declares })
  }

  duplicate(): void {
    this.push({ is: "op", op: Op.Duplicate }, this.stack[this.stack.length - 1])
  }

  drop(): void {
    this.pop(0)
    this.emit({ is: "op", op: Op.Drop })
  }

  /** Also notes on each operand how much of it the operator can tell apart. */
  operate(name: string): void {
    const operands = this.stack.splice(-OPERATORS[name].arity)
    const isComparison = COMPARISONS.includes(name)
    operands.forEach((operand, index) => {
      const other = isComparison ? operands[1 - index].literal : undefined
      const enough = LOGIC.includes(name) ? 1 : (other ?? Infinity) + 1
      operand.enough = Math.max(operand.enough, enough)
    })
    const [low = -1, high = Infinity] = operands.map(({ literal }) => literal)
    let max = OPERATORS[name].gives(0) === Kind.Truth ? 1 : Infinity
    if (name === "RANDOM" && low >= 0) max = high
    this.push({ is: "operate", name, operands }, this.value(0, max, { operator: name, operands }))
  }
}
