/** A growing list of whole numbers, at four bytes each. */
class Numbers {
  items = new Int32Array(1024)
  length = 0

  push(value: number): void {
    if (this.length === this.items.length) {
      const old = this.items
      this.items = new Int32Array(Math.ceil(old.length * 1.5))
      this.items.set(old)
    }
    this.items[this.length++] = value
  }
}

/** How a state was first reached. */
export interface Arrival {
  parent: number
  choice: number
  place: number
  usesDice: boolean
}

const ARRIVAL_NUMBERS = 4

/** A story's states, numbered as they are found, and the choices between them. Kept flat, to be small. */
export class StateGraph {
  private readonly numbers = new Map<string, number>()
  private readonly arrivals = new Numbers()
  /** For each link, the state that it comes from and the previous link to the same state. */
  private readonly links = new Numbers()
  private readonly lastLinks = new Numbers()

  get size(): number {
    return this.numbers.size
  }

  get linkCount(): number {
    return this.links.length / 2
  }

  find(key: string): number | undefined {
    return this.numbers.get(key)
  }

  add(key: string, { parent, choice, place, usesDice }: Arrival): number {
    for (const number of [parent, choice, place, Number(usesDice)]) this.arrivals.push(number)
    this.lastLinks.push(-1)
    return this.numbers.set(key, this.size).size - 1
  }

  arrivalAt(state: number): Arrival {
    const at = state * ARRIVAL_NUMBERS
    const [parent, choice, place, dice] = this.arrivals.items.subarray(at, at + ARRIVAL_NUMBERS)
    return { parent, choice, place, usesDice: dice === 1 }
  }

  link(from: number, to: number): void {
    const last = this.lastLinks.items[to]
    if (last >= 0 && this.links.items[last] === from) return
    this.lastLinks.items[to] = this.links.length
    this.links.push(from)
    this.links.push(last)
  }

  *leadingTo(state: number): Generator<number> {
    const { items } = this.links
    for (let link = this.lastLinks.items[state]; link >= 0; link = items[link + 1])
      yield items[link]
  }

  /** The choices that lead to a state, counted from 1. */
  pathTo(state: number): number[] {
    const path: number[] = []
    for (let at = state; at; at = this.arrivalAt(at).parent)
      path.push(this.arrivalAt(at).choice + 1)
    return path.reverse()
  }
}
