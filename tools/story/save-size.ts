import { packNumbers } from "../../src/core/numbers"
import { MAX_CHOICES } from "../../src/games/story/rules"
import { Word } from "../../src/games/story/table-rules"
import { MAX_TEXT } from "../../src/games/story/text-rules"
import { type Cell, Kind, type Listing, reachable, successorsInFrame } from "./listing"
import type { Frames, Layout } from "./memory"

/** Bytes that the game's `save()` packs to. */
export interface SaveSize {
  /** With every flag set, sums in the thousands, and no tunnel or temporary. */
  usual: number
  /** Infinity if that depends on the reading: on lists, composed strings or nested tunnels. */
  most: number
}

const USUAL_VALUE = 2
const MOST_BY_KIND: [Kind, number][] = [
  [Kind.Number, 6],
  [Kind.Decimal, 7],
  [Kind.Target, 3],
  [Kind.Text, 3],
  [Kind.List, Infinity],
]

export function saveSize(listing: Listing, layout: Layout, frames: Frames): SaveSize {
  const fullest = [MAX_TEXT, MAX_CHOICES, listing.places.length, -(2 ** 31)]
  const words = new Array<number>(layout.plainWords).fill(0)
  const isComposed = listing.instructions.some(
    (one) =>
      (one.is === "name" && one.value.kinds === Kind.Text) ||
      (one.is === "store" && [...reachable([one.value], ({ sources }) => sources)].some(composes)),
  )
  const mostOf = ({ kinds, isRef }: Cell): number => {
    if (kinds & Kind.Text && isComposed) return Infinity
    return Math.max(
      isRef ? 3 : 1,
      ...MOST_BY_KIND.map(([kind, bytes]) => (kinds & kind ? bytes : 0)),
    )
  }

  let usual = 0
  let most = 0
  for (const [cell, { word, shift, bits }] of layout.fields) {
    if (bits < 32) words[word] |= (2 ** bits - 1) << shift
    else {
      const bytes = word < layout.plainWords ? 5 : mostOf(cell)
      usual += Math.min(USUAL_VALUE, bytes)
      most += bytes
    }
  }
  const fixed = packNumbers([...fullest, ...words.slice(Word.Fields).filter(Boolean)]).length
  // A slot that is no longer needed may still hold what any other temporary left there.
  const slotBytes = Math.max(1, ...[...frames.slots.keys()].map(mostOf))
  return { usual: fixed + usual, most: fixed + most + mostOfLocals(listing, frames, slotBytes) }
}

function composes({ isComposed, operator, kinds }: Listing["values"][number]): boolean {
  return !!isComposed || (operator === "+" && !!(kinds & Kind.Text))
}

/** The heaviest chain of tunnels that ends in a choice. */
function mostOfLocals(listing: Listing, { kept }: Frames, slotBytes: number): number {
  const next = successorsInFrame(listing)
  const bytesAt = (place: number): number => kept[place] && kept[place] * slotBytes
  const known = new Map<number, number>()
  const from = (entry: number): number => {
    let most = known.get(entry)
    if (most !== undefined) return most
    known.set(entry, Infinity)
    most = -Infinity
    for (const at of reachable([entry], next)) {
      const one = listing.instructions[at]
      if (one.is === "offer") most = Math.max(most, bytesAt(one.place))
      if (one.is !== "call" || !one.isTunnel) continue
      const within = from(one.target.at)
      if (within >= 0) most = Math.max(most, bytesAt(one.place) + USUAL_VALUE + within)
    }
    known.set(entry, most)
    return most
  }
  return Math.max(0, from(0))
}
