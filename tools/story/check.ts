import { type CompiledStory, flashBytes, worstSaveBytes } from "./compile"
import { explore, type Finding } from "./explore"
import { Container, StringValue } from "./inkjs"
import { count, STORY_LIMITS } from "./limits"
import { isFlow, isPassage, knotOf } from "./pointers"

export interface Report {
  lines: string[]
  /** How many traps and faults a reader could run into. */
  mistakes: number
}

/** What `brick story check` says of a story. */
export function checkStory(story: CompiledStory, bound: number): Report {
  const { states, complete, endings, faults, traps, entered } = explore(story, bound)
  const unreached = passagesOutside(entered, story.ink.story.mainContentContainer).map(
    (passage) =>
      `${story.ink.placeOf(firstWords(passage) ?? passage)}: ${describePassage(passage)}`,
  )
  const lines = [
    story.title,
    `Flash: ${count(flashBytes(story))} of ${count(STORY_LIMITS.flash)} bytes`,
    `Save: at most ${worstSaveBytes(story)} of ${STORY_LIMITS.save} bytes`,
    complete
      ? `Explored all ${count(states)} states (the bound is ${count(bound)})`
      : `Hit the bound (${count(bound)} states, or too many dice or steps) after ${count(states)} ` +
        `states, so there may be more than this shows. --bound raises it.`,
    ...section("Endings", endings.map(describeFinding)),
    ...section(complete ? "Unreachable passages" : "Passages not reached so far", unreached),
    ...section("Places from which no ending can be reached", traps.map(describeFinding)),
    ...(faults.length ? section("Errors", faults.map(describeFinding)) : []),
    ...(story.ink.warnings.length ? section("Warnings from ink", story.ink.warnings) : []),
  ]
  return { lines, mistakes: traps.length + faults.length }
}

function section(title: string, items: string[]): string[] {
  return ["", `${title}: ${items.length || "none"}`, ...items.map((item) => `  ${item}`)]
}

function describeFinding({ place, knot, path, usesDice, fault }: Finding): string {
  const way = path.length ? `by choices ${path.join(",")}` : "before any choice"
  const what = [knot || "the opening", way + (usesDice ? " (as the dice allow)" : "")].join(", ")
  return `${place}: ${what}${fault && `: ${fault}`}`
}

/** The outermost passages that were never entered, but for gathers that have nothing to say. */
function passagesOutside(entered: Set<Container>, container: Container): Container[] {
  return childrenOf(container).flatMap((child) => {
    if (child.name === "global decl") return []
    const inside = passagesOutside(entered, child)
    if (entered.has(child) || !isPassage(child) || isEnteredWithin(entered, child)) return inside
    return /^g-\d+$/.test(child.name ?? "") && !firstWords(child) ? inside : [child]
  })
}

function isEnteredWithin(entered: Set<Container>, container: Container): boolean {
  return childrenOf(container).some(
    (child) => entered.has(child) || isEnteredWithin(entered, child),
  )
}

function childrenOf({ content, namedContent }: Container): Container[] {
  return [...new Set([...content, ...namedContent.values()])].filter((c) => c instanceof Container)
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
