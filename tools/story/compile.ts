import { overLimit, TABLE_LIMITS } from "../assets/table-size"
import { displayPath } from "../files"
import { assemble, type Assembly, type Blueprint, lettersOf } from "./assemble"
import { keptUntilChanged } from "./cache"
import { type Cover, coverOf } from "./cover"
import { buildDictionary } from "./dictionary"
import { type Feature, featuresFor, shelfOf } from "./features"
import { type Ink, readInk, refuseProblems } from "./ink"
import { count, STORY_LIMITS } from "./limits"
import { Kind, type Listing } from "./listing"
import { Lists } from "./lists"
import { lower } from "./lower"
import { layOut, layOutFrames } from "./memory"
import { type SaveSize, saveSize } from "./save-size"
import { structureHash } from "./version"

export { storyName } from "./cover"

export interface CompiledStory extends Cover, Blueprint, Assembly {
  ink: Ink
  features: Feature[]
  /** A hash of its structure: saves of any other are set aside. */
  version: number
  save: SaveSize
}

/** What the handheld prints unpacked: numbers, the player's name and why a story stopped. */
const LOOSE_LETTERS = Buffer.from(
  "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 \n.,:-",
)
const ASCII = Uint8Array.from({ length: 95 }, (_, index) => 32 + index)

/** Each build asks for its stories several times, and `brick play` builds again and again. */
export const compileStory = keptUntilChanged((file): CompiledStory => {
  const story = draftStory(file)
  refuseProblems(story.ink.problems)
  return story
})

/** Compiles as far as ink's own errors allow. What else is wrong is in `ink.problems`. */
export function draftStory(file: string): CompiledStory {
  const ink = readInk(file)
  const cover = coverOf(ink)
  const lists = new Lists(ink)
  const listing = lower(ink, lists)
  refusePrintedDiverts(ink, listing)
  const frames = layOutFrames(listing, ink)
  let layout = layOut(listing, true)
  if (saveSize(listing, layout, frames).most > STORY_LIMITS.save) layout = layOut(listing, false)

  const names = itemNames(ink, listing, lists)
  // A saved string may have letters that a later wording has no other use for.
  const inStrings = listing.values.some(({ kinds }) => kinds & Kind.Text) ? [ASCII] : []
  const loose = [LOOSE_LETTERS, ...inStrings, ...listing.literals, ...names]
  const blueprint = { listing, layout, frames, dictionary: buildDictionary(runsOf(listing), loose) }
  const assembly = assemble(blueprint)
  const features = featuresFor(assembly.ops, layout.isTagged, {
    withStrings: [shelfOf(listing.literals)],
    withLists: [shelfOf(names), lists.values, lists.firsts, lists.origins],
  })
  const version = structureHash(blueprint, lists)
  const save = saveSize(listing, layout, frames)
  const story = { ...cover, ...blueprint, ...assembly, ink, features, version, save }
  for (const problem of sizeProblems(story)) ink.problems.add(problem)
  return story
}

/** The story packed by another's dictionary, if that takes less room than one of its own. */
export function borrowingFrom(lender: CompiledStory, story: CompiledStory): CompiledStory {
  const { dictionary } = lender
  if (story.codeTables.length) return story
  if (![...story.dictionary.letters].every((letter) => dictionary.letters.has(letter))) return story
  const borrower = { ...story, dictionary, ...assemble({ ...story, dictionary }) }
  const isSmaller =
    !borrower.codeTables.length &&
    borrower.table.length < story.table.length + story.dictionary.bytes.length
  return isSmaller && [...borrower.ops].every((op) => story.ops.has(op)) ? borrower : story
}

export function flashBytes({
  table,
  codeTables,
  mediaTables,
  dictionary,
  icon,
  features,
}: CompiledStory): number {
  const parts = [
    table,
    ...codeTables,
    ...mediaTables,
    dictionary.bytes,
    icon,
    ...features.flatMap(({ args }) => args),
  ]
  return parts.reduce((sum, part) => sum + part.length, 0)
}

/** The most bytes of the store that the numbers of the story's `save()` can take. */
export function worstSaveBytes({ save }: CompiledStory): number {
  return Math.min(save.most, STORY_LIMITS.save)
}

/** Each distinct run of text. */
function runsOf({ instructions }: Listing): Uint8Array[] {
  const runs = instructions.flatMap((one) => {
    if (one.is === "words") return [lettersOf(one)]
    return one.is === "offer" && typeof one.text !== "string" ? [one.text] : []
  })
  return [...new Map(runs.map((run) => [Buffer.from(run).toString("latin1"), run])).values()]
}

/** An item may be named in any script, so long as no list is ever printed. */
function itemNames(ink: Ink, { instructions }: Listing, lists: Lists): Uint8Array[] {
  const shown = instructions.find((one) => one.is === "print" && one.value.kinds & Kind.List)
  return lists.names.map((name) =>
    ink.alphabet.encode(shown ? name : "", (problem) =>
      ink.problems.add(`${ink.placeOf(shown?.source)}: a list is printed here, and ${problem}`),
    ),
  )
}

function refusePrintedDiverts(ink: Ink, { instructions }: Listing): void {
  for (const one of instructions) {
    if (one.is !== "print" || one.value.kinds !== Kind.Target) continue
    ink.problems.add(
      `${ink.placeOf(one.source)}: a divert is printed here. To follow it, write "-> name" with no { }.`,
    )
  }
}

/** Each limit of size that a story is past. Such a story cannot be played even to check it. */
export function sizeProblems(story: CompiledStory): string[] {
  const { ink, table, codeTables, features, save } = story
  const longest = (tables: { length: number }[]): number =>
    Math.max(0, ...tables.map(({ length }) => length))
  const { indexed } = TABLE_LIMITS
  const problems = [
    overLimit("the story", flashBytes(story), STORY_LIMITS.flash, "Shorten it."),
    overLimit(
      "the table of its choices and calls",
      table.length,
      indexed,
      "Use fewer, or make it two stories.",
    ),
    overLimit("its longest paragraph", longest(codeTables), indexed, "Break it up."),
    overLimit(
      "the table of its strings, or of its lists' names,",
      longest(features.flatMap(({ args }) => args)),
      indexed,
      "Write long strings as plain text.",
    ),
    save.usual > STORY_LIMITS.save &&
      `a save would take about ${count(save.usual)} bytes, over the limit of ${STORY_LIMITS.save}. ` +
        "Use fewer variables that hold more than true or false.",
  ]
  return problems.flatMap((problem) => (problem ? `${displayPath(ink.file)}: ${problem}` : []))
}
