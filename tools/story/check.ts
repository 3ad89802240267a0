import { UserError } from "../../lib/errors"
import { displayPath } from "../files"
import { type CompiledStory, draftStory, flashBytes, sizeProblems } from "./compile"
import { DEFAULT_BOUND, type Exploration, explore, type Finding, type Search } from "./explore"
import { inLineOrder, refuseProblems } from "./ink"
import { Container, StringValue } from "./inkjs"
import { count, STORY_LIMITS } from "./limits"
import { childrenOf, isFlow, isPassage, knotOf } from "./pointers"
import { MAX_READING } from "./readings"

export interface Report {
  lines: string[]
  /** How many things keep the story from being built, and traps and faults a reader could run into. */
  mistakes: number
}

/** For a story that is too large to explore: one random reading for so many states of the bound. */
const STATES_A_READING = 200
const FEWEST_READINGS = 20

/** All that is wrong with a story's file. Throws a UserError if it is too wrong to be played. */
export function checkStoryFile(file: string, search: Search = {}): Report {
  const story = draftStory(file)
  refuseEmpty(story)
  if (sizeProblems(story).length) refuseProblems(story.ink.problems)
  return checkStory(story, search.bound ?? DEFAULT_BOUND, search.onProgress)
}

export function refuseEmpty({ ink }: CompiledStory): void {
  if (!ink.isEmpty) return
  throw new UserError(`${displayPath(ink.file)}: the file is empty. Write a line of text in it.`)
}

/** What `brick story check` says of a story. */
export function checkStory(
  story: CompiledStory,
  bound: number,
  onProgress?: Search["onProgress"],
): Report {
  const { ink } = story
  const readings = Math.max(FEWEST_READINGS, Math.ceil(bound / STATES_A_READING))
  const found = explore(story, { bound, readings, onProgress })
  const { complete, endings, faults, traps, entered } = found
  const unreached = passagesOutside(entered, ink.story.mainContentContainer).map(
    (passage) => `${ink.placeOf(firstWords(passage) ?? passage)}: ${describePassage(passage)}`,
  )
  const problems = inLineOrder(ink.problems)
  const lines = [
    story.title,
    `Flash: ${count(flashBytes(story))} of ${count(STORY_LIMITS.flash)} bytes`,
    describeSave(story, found),
    ...describeSearch(found, bound),
    ...(problems.length ? section("Problems that keep it from being built", problems) : []),
    ...section("Endings", endings.map(describeFinding)),
    ...section(complete ? "Unreachable passages" : "Passages not reached so far", unreached),
    ...section("Places from which no ending can be reached", traps.map(describeFinding)),
    ...(faults.length ? section("Errors", faults.map(describeFinding)) : []),
    ...(ink.warnings.length ? section("Warnings", ink.warnings) : []),
  ]
  return { lines, mistakes: problems.length + traps.length + faults.length }
}

function describeSave({ save }: CompiledStory, { largestSave }: Exploration): string {
  return save.most <= STORY_LIMITS.save
    ? `Save: at most ${save.most} of ${STORY_LIMITS.save} bytes`
    : `Save: depends on the reading. The largest seen takes ${largestSave} of ${STORY_LIMITS.save} bytes`
}

function describeSearch({ states, readings }: Exploration, bound: number): string[] {
  if (!readings) return [`Explored all ${count(states)} states (the bound is ${count(bound)})`]
  const unfinished = `, of which ${count(readings.unfinished)} had no end within ${MAX_READING} choices`
  return [
    `Too large to explore whole: explored the nearest ${count(states)} states (--bound is ${count(bound)})`,
    `Added ${count(readings.count)} random readings${readings.unfinished ? unfinished : ""}`,
    "Certain: each ending, error and place with no ending that is listed. There may be more.",
    "Not certain: a passage that was not reached may still be reachable.",
  ]
}

function section(title: string, items: string[]): string[] {
  return ["", `${title}: ${items.length || "none"}`, ...items.map((item) => `  ${item}`)]
}

function describeFinding({ place, knot, path, usesDice, seed, fault }: Finding): string {
  const way = path.length ? `by choices ${path.join(",")}` : "before any choice"
  const dice =
    seed === undefined ? (usesDice ? " (as the dice allow)" : "") : ` with --seed ${seed}`
  return `${place}: ${knot || "the opening"}, ${way}${dice}${fault && `: ${fault}`}`
}

/** The outermost passages that were never entered, but for gathers that have nothing to say. */
function passagesOutside(entered: Set<Container>, container: Container): Container[] {
  return containersIn(container).flatMap((child) => {
    if (child.name === "global decl") return []
    const inside = passagesOutside(entered, child)
    if (entered.has(child) || !isPassage(child) || isEnteredWithin(entered, child)) return inside
    return /^g-\d+$/.test(child.name ?? "") && !firstWords(child) ? inside : [child]
  })
}

function isEnteredWithin(entered: Set<Container>, container: Container): boolean {
  return containersIn(container).some(
    (child) => entered.has(child) || isEnteredWithin(entered, child),
  )
}

function containersIn(container: Container): Container[] {
  return childrenOf(container).filter((child) => child instanceof Container)
}

/** A choice or gather has no line of its own, so its first text stands for it. */
function firstWords(passage: Container): StringValue | undefined {
  if (isFlow(passage)) return undefined
  for (const object of passage.content) {
    const found = object instanceof Container ? firstWords(object) : object
    if (found instanceof StringValue) return found
  }
  return undefined
}

function describePassage(passage: Container): string {
  const knot = knotOf(passage)
  if (isFlow(passage)) return knot
  return `${/^c-\d+$/.test(passage.name ?? "") ? "a choice" : "a gather"} in ${knot || "the opening"}`
}
