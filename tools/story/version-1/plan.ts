import { UserError } from "../../../lib/errors"
import type { CompiledStory } from "../compile"
import { type Ink, readInk } from "../ink"
import { ChoicePoint, Container, Divert, type InkObject } from "../inkjs"
import { u16 } from "../linker"
import { type Cell, Kind } from "../listing"
import { fieldOperand } from "../memory"
import { allWithin } from "../pointers"
import { shortHash } from "../version"
import { assembleOld, oldKindsOf } from "./assemble"
import { OldLowering } from "./lower"
import { NeverBuilt, type OldFrame, OldOp, type OldValue } from "./program"

/**
 * How the saves that version 1 made of a story become today's. The plan is numbers of two bytes:
 *
 * - for each variable and count, its field now and its field then; and then a zero;
 * - for each way that a frame was kept: a zero, where this description ends, the field that held
 *   its return address, and for each slot from the last, whether it is a truth and its field.
 *   Then, for each place that kept it so, its address then and its number now.
 */
export interface Upgrade {
  hash: number
  plan: Buffer
}

const OLD_FLASH_LIMIT = 50_000
const OLD_START = 2
/** No save was so long as to have this word, so it reads as 0. */
const NO_FIELD = fieldOperand({ word: 63, shift: 0, bits: 1 })

/** Undefined for a story that version 1 could not have built as it stands. */
export function upgradeOf(story: CompiledStory): Upgrade | undefined {
  try {
    return plan(story)
  } catch (error) {
    if (error instanceof NeverBuilt || error instanceof UserError) return undefined
    throw error
  }
}

function plan({ ink, listing, layout, frames }: CompiledStory): Upgrade | undefined {
  if (layout.words > layout.plainWords) return undefined
  // Version 1 took a no-break space for a letter.
  const oldInk = ink.hasOddSpaces ? readInk(ink.file, (text) => text) : ink
  const today = counterparts(oldInk, ink)
  const program = new OldLowering(oldInk).run()
  const { table, addresses, fields } = assembleOld(program)
  if (table.length > OLD_FLASH_LIMIT) return undefined

  const fieldOf = (cell?: OldValue): number => {
    const field = cell && fields.get(cell)
    return field ? fieldOperand(field) : NO_FIELD
  }

  const numbers: number[] = []
  const globals = new Map(listing.cells.map((cell) => [cell.role === "global" && cell.name, cell]))
  for (const [name, old] of program.cells) {
    const cell = old.counts
      ? listing.counters.get(today.get(old.counts) as Container)
      : globals.get(name)
    const field = cell && layout.fields.get(cell)
    if (field && fields.has(old)) numbers.push(fieldOperand(field), fieldOf(old))
  }
  numbers.push(0)

  const placesByFrame = new Map<string, number[]>()
  const addPlace = (address: number, origin: InkObject | undefined, frame?: OldFrame): void => {
    const place = listing.places.findIndex((one) => one.origin === origin)
    if (place < 0) return
    const live = frames.liveAt(listing.places[place].label.at)
    const slots = Array.from({ length: frames.kept[place] }, (_, slot) => {
      const temp = live.find((one: Cell) => frames.slots.get(one) === slot)
      const old = temp && program.cells.get(`${frame?.id} ${temp.name}`)
      return [Number(layout.isTagged && !!old && oldKindsOf(old) === Kind.Truth), fieldOf(old)]
    })
    const kept = [fieldOf(frame?.returnAddress), ...slots.reverse().flat()].join()
    placesByFrame.set(kept, [...(placesByFrame.get(kept) ?? []), address, place])
  }
  addPlace(OLD_START, ink.story.mainContentContainer)
  program.instructions.forEach((one, index) => {
    if (one.is === "go" && one.origin && one.op === OldOp.Offer) {
      addPlace(addresses[one.target.at], today.get(one.origin), one.frame)
    } else if (one.is === "call" && one.callee.kind === "tunnel") {
      addPlace(addresses[index + 1], today.get(one.origin), one.frame)
    }
  })
  for (const [kept, places] of placesByFrame) {
    const frame = kept.split(",").map(Number)
    numbers.push(0, 2 * (numbers.length + 2 + frame.length), ...frame, ...places)
  }
  return { hash: shortHash(table), plan: Buffer.from(numbers.flatMap(u16)) }
}

/** Pairs the choices, calls and counted passages of two readings of a file, if those are alike. */
function counterparts(old: Ink, now: Ink): Map<InkObject, InkObject> {
  const [before, after] = [old, now].map(({ story }) =>
    allWithin(story.mainContentContainer).filter(
      (one) =>
        one instanceof ChoicePoint ||
        (one instanceof Divert && one.pushesToStack) ||
        (one instanceof Container && one.visitsShouldBeCounted),
    ),
  )
  const shapeOf = (objects: InkObject[]): string =>
    objects.map((one) => (one instanceof Container ? one.name : one instanceof Divert)).join()
  if (shapeOf(before) !== shapeOf(after)) throw new NeverBuilt()
  return new Map(before.map((one, index) => [one, after[index]]))
}
