import { createHash } from "node:crypto"
import { UserError } from "../../sim/errors"
import { displayPath } from "../files"
import { assemble } from "./assemble"
import { type Ink, readInk } from "./ink"
import type { Listing } from "./instructions"
import { count, STORY_LIMITS } from "./limits"
import { lower } from "./lower"
import { coverOf } from "./cover"
import { type Layout, layOut, MAX_WORDS } from "./memory"
import { verify } from "./verify"

export { storyName } from "./cover"

export interface CompiledStory {
  title: string
  icon: Uint8Array
  /** What src/games/story plays: code, text, pictures and tunes. */
  table: Buffer
  /** Twenty bits of the table's hash. */
  version: number
  ink: Ink
  listing: Listing
  layout: Layout
}

export function compileStory(file: string): CompiledStory {
  const ink = readInk(file)
  const listing = lower(ink)
  const layout = layOut(listing)
  const { table } = assemble(listing, layout)

  const place = displayPath(ink.file)
  const story = {
    ...coverOf(ink),
    table,
    version: createHash("sha256").update(table).digest().readUInt32BE() >>> 12,
    ink,
    listing,
    layout,
  }

  if (flashBytes(story) > STORY_LIMITS.flash) {
    throw new UserError(
      `${place}: the story takes ${count(flashBytes(story))} bytes of flash, ` +
        `over the limit of ${count(STORY_LIMITS.flash)}. Shorten it.`,
    )
  }
  if (worstSaveBytes(story) > STORY_LIMITS.save) {
    throw new UserError(
      `${place}: a save could take ${count(worstSaveBytes(story))} bytes, over the limit of ` +
        `${STORY_LIMITS.save}. Use fewer variables that hold sums: each takes 5 bytes.`,
    )
  }
  if (layout.words > MAX_WORDS) {
    throw new UserError(
      `${place}: the variables of the story and its functions take ${layout.words} words of ` +
        `memory, over the limit of ${MAX_WORDS}. Use fewer parameters and temps.`,
    )
  }
  // This comes last because it is slow on a story that is far too large.
  verify(listing)
  return story
}

export function flashBytes({ table, icon }: CompiledStory): number {
  return table.length + icon.length
}

/** The most bytes that `packNumbers` can make of the story's `save()`. */
export function worstSaveBytes({ layout }: CompiledStory): number {
  return layout.saveBytes
}
