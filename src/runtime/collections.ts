// Map and Set. Entries lie in the order in which they came, so that both iterate as in JavaScript.
import { lastStep, step, Yields } from "./iterators"
import { listOf } from "./iteration"

const NOWHERE = -1
const GOLDEN_RATIO = 0x9e3779b1 | 0
/** The top five bits of a key's hash choose one of 32 chains. */
const CHAIN_SHIFT = 27

/** @devsWhenUsed */
class Table {
  size: number
  /** A deleted key is replaced by the list itself. */
  keyList: unknown[]
  /** A Set's is its `keyList`. */
  valueList: unknown[]
  /** The places of string keys. The VM searches an object far faster than code could hash a string. */
  byText: Record<string, number>
  /** For other keys: the last place in each chain, and the place before each. Objects share a chain. */
  chains: number[]
  links: number[]

  constructor(isSet: boolean) {
    empty(this, isSet)
  }

  has(key: unknown): boolean {
    return placeOf(this, key) !== NOWHERE
  }

  delete(key: unknown): boolean {
    const at = placeOf(this, key)
    if (at === NOWHERE) return false
    if (typeof key === "string") delete this.byText[key]
    this.valueList[at] = undefined
    this.keyList[at] = this.keyList
    this.size--
    if (this.keyList.length > 2 * this.size + 4) pack(this)
    return true
  }

  clear(): void {
    this.keyList.insert(0, -this.keyList.length)
    pack(this)
  }

  forEach(visit: (value: unknown, key: unknown, table: Table) => void): void {
    const cursor = new TableIterator(this, Yields.Keys)
    for (let at = advance(cursor); at !== NOWHERE; at = advance(cursor)) {
      visit(this.valueList[at], this.keyList[at], this)
    }
  }

  keys(): TableIterator {
    return new TableIterator(this, Yields.Keys)
  }

  values(): TableIterator {
    return new TableIterator(this, Yields.Values)
  }

  entries(): TableIterator {
    return new TableIterator(this, Yields.Entries)
  }

  toJSON(): object {
    return {}
  }

  /** For structuredClone, which would build in both classes if it named them. */
  cloneInto(copy: Table, clone: (value: unknown) => unknown): void {
    const { keyList, valueList } = this
    Object.setPrototypeOf(copy, (this.constructor as typeof Table).prototype)
    empty(copy, keyList === valueList)
    for (let at = 0; at < keyList.length; at++) {
      if (keyList[at] !== keyList) put(copy, clone(keyList[at]), clone(valueList[at]))
    }
  }
}

/** @devsWhenUsed */
export class Map extends Table {
  constructor(entries?: Iterable<[unknown, unknown]>) {
    super(false)
    if (entries) for (const entry of listOf(entries)) this.set(entry[0], entry[1])
  }

  get(key: unknown): unknown {
    return this.valueList[placeOf(this, key)]
  }

  set(key: unknown, value: unknown): this {
    put(this, key, value)
    return this
  }

  [Symbol.iterator](): TableIterator {
    return new TableIterator(this, Yields.Entries)
  }
}

/** @devsWhenUsed */
export class Set extends Table {
  constructor(items?: Iterable<unknown>) {
    super(true)
    if (items != null) for (const item of listOf(items)) this.add(item)
  }

  add(item: unknown): this {
    put(this, item, item)
    return this
  }

  [Symbol.iterator](): TableIterator {
    return new TableIterator(this, Yields.Keys)
  }
}

function empty(table: Table, isSet: boolean): void {
  table.size = 0
  table.keyList = []
  table.valueList = isSet ? table.keyList : []
  table.byText = {}
  table.chains = []
  table.links = []
}

function chainOf(key: unknown): number {
  return Math.imul(key as number, GOLDEN_RATIO) >>> CHAIN_SHIFT
}

function placeOf(table: Table, key: unknown): number {
  if (typeof key === "string") {
    // Every object has a "constructor".
    const place = table.byText[key]
    return typeof place === "number" ? place : NOWHERE
  }
  const { keyList, links } = table
  for (let at = table.chains[chainOf(key)]; at !== undefined; at = links[at]) {
    if (keyList[at] === key || (key !== key && keyList[at] !== keyList[at])) return at
  }
  return NOWHERE
}

function put(table: Table, key: unknown, value: unknown): void {
  let at = placeOf(table, key)
  if (at === NOWHERE) {
    at = table.keyList.length
    table.keyList[at] = key
    table.size++
    if (typeof key === "string") table.byText[key] = at
    else {
      const chain = chainOf(key)
      table.links[at] = table.chains[chain]
      table.chains[chain] = at
    }
  }
  table.valueList[at] = value
}

/** Closes the gaps that deleted keys have left. */
function pack(table: Table): void {
  const { keyList, valueList } = table
  empty(table, keyList === valueList)
  for (let at = 0; at < keyList.length; at++) {
    if (keyList[at] !== keyList) put(table, keyList[at], valueList[at])
  }
  // An iterator that is still on the old list finds the new one at its end.
  keyList.push(table.keyList)
}

/** @devsWhenUsed */
class TableIterator {
  at = 0
  keyList: unknown[]

  constructor(
    public table: Table,
    private yields: Yields,
  ) {
    this.keyList = table.keyList
  }

  next(): IteratorResult<unknown> {
    const at = advance(this)
    return at === NOWHERE
      ? lastStep()
      : step(this.yields, this.keyList[at], this.table.valueList[at])
  }

  [Symbol.iterator](): this {
    return this
  }
}

/** The place of the next entry. Entries may have come and gone since the last. */
function advance(cursor: TableIterator): number {
  let { at, keyList } = cursor
  if (!keyList) return NOWHERE
  while (keyList !== cursor.table.keyList) {
    const last = keyList.length - 1
    let passed = 0
    for (let old = 0; old < at && old < last; old++) if (keyList[old] !== keyList) passed++
    at = passed
    keyList = keyList[last] as unknown[]
  }
  while (keyList[at] === keyList) at++
  const hasEnded = at >= keyList.length
  cursor.keyList = hasEnded ? undefined : keyList
  cursor.at = at + 1
  return hasEnded ? NOWHERE : at
}
