import { createHash } from "node:crypto"
import { Op } from "../../src/games/story/table-rules"
import type { Blueprint } from "./assemble"
import type { Cell, Instruction, Label } from "./listing"
import type { Lists } from "./lists"
import { knotOf } from "./pointers"

const WORDING = ["words", "layout", "media", "print", "enter", "nothing"]

/**
 * The stock dungeon's pack once led back to a room's first line. Mending that moved no place and no
 * field, so its paused games still go on: the mended story's hashes stand for the released ones.
 */
const RELEASED_HASHES: Record<string, number> = {
  // Its structure, and the table that version 1 would make of it.
  "5f5fea6b27888bda": 773455,
  "12807e9447a55de4": 274512,
}

/** Twenty bits of a hash. */
export function shortHash(content: string | Uint8Array): number {
  const hash = createHash("sha256").update(content).digest("hex")
  return RELEASED_HASHES[hash.slice(0, 16)] ?? parseInt(hash.slice(0, 5), 16)
}

/** Paused stories carry a hash of the numbers that the instructions had before FarJump was added. */
function releasedNumber(op: Op): number {
  return op > Op.FarJump ? op - 1 : op
}

/** A hash of all that gives a save its meaning: the story's logic and its memory, and no wording. */
export function structureHash({ listing, layout, frames }: Blueprint, lists: Lists): number {
  const { instructions, places } = listing
  const isWording = (one: Instruction, index: number): boolean =>
    WORDING.includes(one.is) ||
    !!one.servesPrinting ||
    // Showing a variable is wording too. So is a count that nothing reads.
    (one.is === "load" && instructions[index + 1].is === "print") ||
    (one.is === "count" && !layout.fields.has(one.cell))

  const ranks: number[] = []
  const logic: Instruction[] = []
  instructions.forEach((one, index) => {
    ranks.push(logic.length)
    if (!isWording(one, index)) logic.push(one)
  })
  const rankOf = ({ at }: Label): number => ranks[at]
  const cellOf = (cell: Cell): unknown => [cell.name, layout.fields.get(cell)]
  const describe = (one: Instruction): unknown => [
    one.is,
    "op" in one && releasedNumber(one.op),
    "operand" in one && one.operand,
    "name" in one && one.name,
    "value" in one && (typeof one.value === "object" ? one.value.kinds : one.value),
    "cell" in one && cellOf(one.cell),
    "target" in one && rankOf(one.target),
    "targets" in one && one.targets.map(rankOf),
    "place" in one && one.place,
    one.is === "offer" && one.text === "fallback",
  ]
  const keptAt = ({ at }: Label): unknown =>
    frames.liveAt(at).flatMap((temp) => (temp.scope ? [] : [temp.name, frames.slots.get(temp)]))

  return shortHash(
    JSON.stringify([
      logic.map(describe),
      places.map(({ label, origin }) => [rankOf(label), knotOf(origin), keptAt(label)]),
      [layout.isTagged, layout.words, [...layout.fields.keys()].map(cellOf)],
      [lists.values, lists.firsts, lists.origins, lists.names],
    ]),
  )
}
