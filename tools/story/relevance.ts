// Which parts of a story's memory can still change where it goes. States that differ only in the
// rest are explored once, which is what lets a whole dungeon be searched.
import { Op } from "../../src/games/story/rules"
import type { Cell, Frame, Instruction, Listing, Value } from "./instructions"
import { liveCells, reachable, successors } from "./instructions"
import type { Layout } from "./memory"

/** Bits of each word of the memory. */
export interface Masks {
  /** Those that may be read before they are next written. */
  live: number[]
  /** Those of them that decide more than the wording. */
  steering: number[]
}

/** The masks for each instruction that a choice leads to. */
export function relevantBits(listing: Listing, layout: Layout): Map<number, Masks> {
  const { instructions, cells } = listing
  const steering = steeringValues(listing)
  const live = liveCells(listing)
  const liveAfter = (frame: Frame): bigint =>
    instructions.reduce(
      (all, one, at) =>
        one.is === "call" && one.callee === frame ? all | live[at + 1] | after(one.frame) : all,
      0n,
    )
  const known = new Map<Frame, bigint>()
  const after = (frame: Frame): bigint => {
    if (!known.has(frame)) known.set(frame, frame.kind === "story" ? 0n : liveAfter(frame))
    return known.get(frame) ?? 0n
  }

  const masks = new Map<number, Masks>()
  for (const instruction of instructions) {
    if (instruction.is !== "offer") continue
    const isLive = live[instruction.target.at] | after(instruction.frame)
    const needed = cells.filter((_, index) => (isLive >> BigInt(index)) & 1n)
    masks.set(instruction.target.at, {
      live: maskOf(needed, layout),
      steering: maskOf(
        needed.filter((cell) => steering.has(cell)),
        layout,
      ),
    })
  }
  return masks
}

function maskOf(cells: Cell[], { fields, words }: Layout): number[] {
  const mask = new Array<number>(words).fill(0)
  for (const field of cells.map((cell) => fields.get(cell))) {
    if (field) mask[field.word] |= (2 ** field.bits - 1) << field.shift
  }
  return mask
}

/** The values that decide more than the wording, and all that they are worked out from. */
function steeringValues(listing: Listing): Set<Value> {
  const deciders = listing.instructions.flatMap((instruction, at): Value[] => {
    if (instruction.is === "call") return [instruction.callee.returnAddress]
    if (instruction.is === "branch" && onlyChangesWording(listing, at)) return []
    if ("condition" in instruction) return [instruction.condition]
    if (instruction.is !== "plain" || !instruction.operands) return []
    if (instruction.op === Op.Roll) return instruction.operands
    return [Op.Divide, Op.Remainder].includes(instruction.op) ? [instruction.operands[1]] : []
  })
  return reachable(deciders, ({ sources, operands }) => [...sources, ...operands])
}

/** Whether both ways from a branch come to the same instruction before either has any effect. */
function onlyChangesWording(listing: Listing, branch: number): boolean {
  const isQuiet = (at: number): boolean => hasNoEffect(listing.instructions[at])
  const onward = (at: number): number[] => (isQuiet(at) ? successors(listing, at) : [])
  const oneWay = reachable([branch + 1], (at) => onward(at).slice(0, 1))
  return [...oneWay].some((meeting) => {
    const before = reachable([branch], (at) => (at === meeting ? [] : onward(at)))
    return [...before].every((at) => at === meeting || isQuiet(at))
  })
}

function hasNoEffect(instruction: Instruction): boolean {
  if (instruction.is === "plain") return instruction.op !== Op.Roll
  return ["words", "print", "media", "number", "load", "drop", "jump", "branch"].includes(
    instruction.is,
  )
}
