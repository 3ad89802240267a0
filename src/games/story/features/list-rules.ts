import { Random } from "pocket-brick"
import { Story, Turn } from "../rules"
import { Op } from "../table-rules"
import { Manuscript } from "../text-rules"
import { Box, Tag, Value } from "../value-rules"
import { fromShelf, pushResult, truthOf } from "./mixed-rules"
import { addLoader } from "./saving-rules"

// Each LIST's items are cut into groups of up to 16. A list is a "part" for each group that it has
// items of.
//
//               11       4 3               0            23                 8 7       0
//     an item  |  group   | index in group  |  a part  | a bit for each item |  group  |
//
// An empty list has parts without bits, for the LISTs that it is known to draw on: its origins.

export const GROUP_ITEMS = 16
export const MAX_GROUPS = 256
const ITEM_GROUP_AT = 4
const ITEM_INDEX = 15
const PART_GROUP = 255
const PART_BITS_AT = 8
const PART_FIRST_BIT = 1 << PART_BITS_AT
const OPS_AN_ITEM = 90

/** What a story's LISTs define. They come in the order of their names, and their items by value. */
interface Catalogue {
  story: Story
  /** A shelf, and a number, for each item. */
  names: Buffer
  values: number[]
  /** For each group, the index of its first item in those, and the first group of its LIST. */
  firsts: number[]
  origins: number[]
}

class List implements Box {
  tag = Tag.List

  constructor(
    readonly catalogue: Catalogue,
    readonly parts: number[],
  ) {}

  save(to: number[]): void {
    to.push(this.parts.length)
    for (const part of this.parts) to.push(part)
  }

  isTrue(): boolean {
    return this.parts.length > 0 && this.parts[0] > PART_GROUP
  }

  print(out: Manuscript): void {
    let isFirst = true
    for (const item of itemsOf(this)) {
      this.catalogue.story.host.spend(4 * OPS_AN_ITEM)
      if (!isFirst) out.addString(", ")
      const name = fromShelf(this.catalogue.names, indexOf(this.catalogue, item))
      out.addWords(name, 0, name.length, Op.Words)
      isFirst = false
    }
  }

  operate(op: Op, a: Value, b: Value, dice: Random): Value {
    if (op === Op.Not || op >= Op.Negate) return describe(op, this, dice)
    if (op === Op.And) return truthOf(a) && truthOf(b)
    if (op === Op.Or) return truthOf(a) || truthOf(b)
    if (!(a instanceof List)) return undefined
    if (b instanceof List)
      return op >= Op.Less && op <= Op.AtLeast ? order(op, a, b) : join(op, a, b)
    if (typeof b !== "number" || (op !== Op.Add && op !== Op.Subtract)) return undefined
    return stepped(a, op === Op.Add ? b : -b)
  }
}

function indexOf(catalogue: Catalogue, item: number): number {
  return catalogue.firsts[item >> ITEM_GROUP_AT] + (item & ITEM_INDEX)
}

function valueOf(catalogue: Catalogue, item: number): number {
  return catalogue.values[indexOf(catalogue, item)]
}

/** In ink's order: by value, and then by the name of the LIST. */
function itemsOf(list: List): number[] {
  const { catalogue } = list
  const items: number[] = []
  for (const part of list.parts) {
    let item = (part & PART_GROUP) << ITEM_GROUP_AT
    for (let bits = part >> PART_BITS_AT; bits; bits >>= 1, item += 1) {
      if (!(bits & 1)) continue
      let at = items.length
      for (; ; at -= 1) {
        catalogue.story.host.spend(2 * OPS_AN_ITEM)
        if (!at) break
        const before = items[at - 1]
        if ((valueOf(catalogue, before) - valueOf(catalogue, item) || before - item) < 0) break
        items[at] = before
      }
      items[at] = item
    }
  }
  return items
}

/** Where a group's part is, or would be added. */
function partAt(parts: number[], group: number): number {
  let at = 0
  while (at < parts.length && (parts[at] & PART_GROUP) !== group) at += 1
  return at
}

function include(parts: number[], item: number): number[] {
  const at = partAt(parts, item >> ITEM_GROUP_AT)
  parts[at] = (parts[at] ?? item >> ITEM_GROUP_AT) | (PART_FIRST_BIT << (item & ITEM_INDEX))
  return parts
}

function listOf(catalogue: Catalogue, items: number[]): List {
  const parts: number[] = []
  for (const item of items) {
    catalogue.story.host.spend(OPS_AN_ITEM)
    include(parts, item)
  }
  return new List(catalogue, parts)
}

/** The list, or if it is empty, one that has the origins of `other`. */
function orEmptyAs(list: List, other: List): List {
  if (list.isTrue()) return list
  return new List(
    list.catalogue,
    other.parts.map((part: number): number => part & PART_GROUP),
  )
}

/** The items of `a` that are in `b`, or those that are not. */
function sifted(a: List, b: List, keepsShared: boolean): List {
  const parts: number[] = []
  for (const part of a.parts) {
    a.catalogue.story.host.spend(OPS_AN_ITEM)
    const others = b.parts[partAt(b.parts, part & PART_GROUP)] ?? 0
    const kept = part & ((keepsShared ? others : ~others) | PART_GROUP)
    if (kept > PART_GROUP) parts.push(kept)
  }
  return new List(a.catalogue, parts)
}

function union(a: List, b: List): List {
  if (!b.isTrue()) return a
  const parts = a.isTrue() ? a.parts.slice(0) : []
  for (const part of b.parts) {
    a.catalogue.story.host.spend(OPS_AN_ITEM)
    const at = partAt(parts, part & PART_GROUP)
    parts[at] = (parts[at] ?? 0) | part
  }
  return new List(a.catalogue, parts)
}

function join(op: Op, a: List, b: List): Value {
  switch (op) {
    case Op.Has:
    case Op.HasNot:
      return (b.isTrue() && !sifted(b, a, false).isTrue()) === (op === Op.Has)
    case Op.Equal:
    case Op.NotEqual:
      return (sifted(a, b, false).isTrue() || sifted(b, a, false).isTrue()) !== (op === Op.Equal)
    case Op.Add:
      return union(a, b)
    case Op.Subtract:
      return orEmptyAs(sifted(a, b, false), a)
    case Op.Intersect:
      return sifted(a, b, true)
  }
  return undefined
}

/** The lowest and the highest value of a list that has items. */
function span(list: List): number[] {
  const items = itemsOf(list)
  return [valueOf(list.catalogue, items[0]), valueOf(list.catalogue, items[items.length - 1])]
}

function order(op: Op, a: List, b: List): boolean {
  const rises = op === Op.Less || op === Op.AtMost
  const lower = rises ? a : b
  const higher = rises ? b : a
  if (!higher.isTrue() || !lower.isTrue()) return higher.isTrue()
  const low = span(lower)
  const high = span(higher)
  return op <= Op.Greater ? low[1] < high[0] : low[0] <= high[0] && low[1] <= high[1]
}

/** Every item of a list's origins. */
function allOf(list: List): List {
  const { firsts, origins, story } = list.catalogue
  const parts: number[] = []
  for (const part of list.parts) {
    const origin = origins[part & PART_GROUP]
    for (let group = origin; origins[group] === origin; group += 1) {
      story.host.spend(OPS_AN_ITEM)
      parts[partAt(parts, group)] =
        ((PART_FIRST_BIT << (firsts[group + 1] - firsts[group])) - PART_FIRST_BIT) | group
    }
  }
  return new List(list.catalogue, parts)
}

/** Adds the item that has a value, if the LIST whose first group is `origin` has one. */
function includeValue(list: List, origin: number, value: number): List {
  const { firsts, origins, values, story } = list.catalogue
  for (let group = origin; origins[group] === origin; group += 1) {
    story.host.spend(5 * OPS_AN_ITEM)
    for (let index = firsts[group]; index < firsts[group + 1]; index += 1) {
      if (values[index] !== value) continue
      include(list.parts, (group << ITEM_GROUP_AT) | (index - firsts[group]))
      return list
    }
  }
  return list
}

function stepped(list: List, step: number): List {
  const { catalogue } = list
  const result = new List(catalogue, [])
  for (const item of itemsOf(list)) {
    includeValue(result, catalogue.origins[item >> ITEM_GROUP_AT], valueOf(catalogue, item) + step)
  }
  return result
}

function describe(op: Op, list: List, dice: Random): Value {
  if (op === Op.Not) return +!list.isTrue()
  if (op === Op.ListAll) return allOf(list)
  if (op === Op.ListInvert) return sifted(allOf(list), list, false)
  if (op < Op.ListMin) return undefined
  const items = itemsOf(list)
  const count = items.length
  if (op === Op.ListCount) return count
  if (op === Op.ListValue) return count && valueOf(list.catalogue, items[count - 1])
  if (!count) return listOf(list.catalogue, [])
  const at = op === Op.ListMin ? 0 : op === Op.ListMax ? count - 1 : dice.below(count)
  return listOf(list.catalogue, [items[at]])
}

/** `end` picks from a list's span. A bound that says nothing is `open`. */
function boundOf(bound: Value, end: number, open: number): number {
  if (bound instanceof List && bound.isTrue()) return span(bound)[end]
  return typeof bound === "number" ? bound : open
}

function range(turn: Turn): void {
  const high = boundOf(turn.popValue(), 1, Infinity)
  const low = boundOf(turn.popValue(), 0, 0)
  const list = turn.popValue()
  if (!(list instanceof List)) return pushResult(turn, undefined)
  const { catalogue } = list
  const items = itemsOf(list).filter((item: number): boolean => {
    catalogue.story.host.spend(OPS_AN_ITEM)
    const value = valueOf(catalogue, item)
    return value >= low && value <= high
  })
  const result = listOf(catalogue, items)
  turn.pushValue(list.isTrue() ? orEmptyAs(result, list) : result)
}

/** An empty list takes the origins of the one that it replaces, which is on top of it. */
function keepOrigins(turn: Turn): void {
  const old = turn.popValue()
  const value = turn.popValue()
  turn.pushValue(value instanceof List && old instanceof List ? orEmptyAs(value, old) : value)
}

export function withLists(
  story: Story,
  names: Buffer,
  values: number[],
  firsts: number[],
  origins: number[],
): Story {
  const catalogue: Catalogue = { story, names, values, firsts, origins }
  const { extras } = story
  extras[Op.EmptyList] = (turn: Turn, origin: number): void =>
    turn.pushValue(new List(catalogue, origin < MAX_GROUPS ? [origin] : []))
  extras[Op.Item] = (turn: Turn, item: number): void =>
    turn.pushValue(
      new List(catalogue, [(PART_FIRST_BIT << (item & ITEM_INDEX)) | (item >> ITEM_GROUP_AT)]),
    )
  // The list on the stack is one that Op.Item has just begun, so nothing else holds it yet.
  extras[Op.Include] = (turn: Turn, item: number): void => {
    include((turn.stack[turn.depth - 1] as List).parts, item)
  }
  extras[Op.ItemOfValue] = (turn: Turn): void => {
    const value = turn.popValue()
    const origin = turn.popValue() as number
    const empty = new List(catalogue, [])
    pushResult(turn, typeof value === "number" ? includeValue(empty, origin, value) : undefined)
  }
  extras[Op.ListRange] = range
  extras[Op.KeepOrigins] = keepOrigins
  return addLoader(story, Tag.List, (next: () => number): Box => {
    const parts: number[] = []
    for (let count = next(); count; count -= 1) parts.push(next())
    return new List(catalogue, parts)
  })
}
