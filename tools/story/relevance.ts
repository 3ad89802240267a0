// Which parts of a story's position can still change where it goes. Positions that differ only in
// the rest are explored once, which is what lets a whole dungeon be searched.
import { Op, Word } from "../../src/games/story/table-rules"
import type { Position } from "../../src/games/story/value-rules"
import type { Blueprint } from "./assemble"
import type { Cell, Instruction, Listing, Value } from "./listing"
import { reachable, successors } from "./listing"
import { cellsAmong, liveCells } from "./liveness"

/** What steers from a place on: bits of each word of the memory, and slots of the frame. */
interface Mask {
  words: number[]
  slots: number[]
}

/** Returns a function that blanks all of a position that cannot change where the story goes. */
export function essenceFinder({ listing, layout, frames }: Blueprint): (at: Position) => Position {
  const steering = steeringValues(listing)
  const cells = [...layout.fields.keys()].filter((cell) => steering.has(cell))
  const live = liveCells(listing, cells, (index) => successors(listing, index))
  const onward = listing.instructions.flatMap((one, at) => (one.is === "leave" ? [at + 1] : []))

  const masks = listing.places.map(({ label: { at } }): Mask => {
    const starts = listing.instructions[at - 1]?.is === "call" ? [at, ...onward] : [at]
    const words = new Array<number>(layout.words).fill(0)
    for (const cell of starts.flatMap((start) => cellsAmong(cells, live[start]))) {
      const { word = 0, shift = 0, bits = 0 } = layout.fields.get(cell) ?? {}
      words[word] |= (2 ** bits - 1) << shift
    }
    const temps = starts.flatMap(frames.liveAt).filter((temp: Cell) => steering.has(temp))
    return { words, slots: temps.map((temp) => frames.slots.get(temp) ?? 0) }
  })

  return ({ memory, locals }) => {
    const essence: Position = { memory: memory.map(() => 0), locals: locals.map(() => 0) }
    let place = (essence.memory[Word.Place] = memory[Word.Place] as number)
    for (let base = locals.length - frames.kept[place]; ; base -= frames.kept[place] + 1) {
      const { words, slots } = masks[place]
      for (let word: number = Word.Fields; word < words.length; word += 1) {
        if (words[word] === -1) essence.memory[word] = memory[word]
        else if (words[word])
          (essence.memory[word] as number) |= (memory[word] as number) & words[word]
      }
      for (const slot of slots) if (place) essence.locals[base + slot] = locals[base + slot]
      if (!base) return essence
      place = essence.locals[base - 1] = locals[base - 1] as number
    }
  }
}

/** The values that decide more than the wording, and all that they are worked out from. */
function steeringValues(listing: Listing): Set<Value> {
  const deciders = listing.instructions.flatMap((one, at): Value[] => {
    if ("condition" in one) return onlyChangesWording(listing, at) ? [] : [one.condition]
    if (one.is !== "operate") return []
    if (one.name.includes("RANDOM")) return one.operands
    return one.name === "/" || one.name === "%" ? [one.operands[1]] : []
  })
  const steering = reachable(deciders, ({ sources, operands }) => [...sources, ...operands])
  // Any wording may have gone into a composed string.
  return [...steering].some(({ isComposed }) => isComposed) ? new Set(listing.values) : steering
}

/** Whether all ways from a fork come to the same instruction before any has an effect. */
function onlyChangesWording(listing: Listing, fork: number): boolean {
  const isQuiet = (at: number): boolean => hasNoEffect(listing.instructions[at])
  const onward = (at: number): number[] => (isQuiet(at) ? successors(listing, at) : [])
  const oneWay = reachable(onward(fork).slice(0, 1), (at) => onward(at).slice(0, 1))
  return [...oneWay].some((meeting) => {
    const before = reachable([fork], (at) => (at === meeting ? [] : onward(at)))
    return [...before].every((at) => at === meeting || isQuiet(at))
  })
}

const QUIET = ["words", "layout", "media", "print", "load", "jump", "branch", "switch", "nothing"]

/** A value that is left on the stack where two ways meet would be an effect, but ink leaves none. */
function hasNoEffect(one: Instruction): boolean {
  if (one.is === "operate") return !one.name.includes("RANDOM")
  if (one.is === "op") return ![Op.Aim, Op.Join, Op.TakeFallback, Op.Shuffle].includes(one.op)
  return QUIET.includes(one.is) || one.is === "number" || one.is === "truth"
}
