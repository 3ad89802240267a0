import { basename } from "node:path"
import { quote } from "../../lib/errors"
import type { Ink } from "./ink"
import { Container, ControlCommand, type InkObject, StringValue } from "./inkjs"
import { findPicture, parseTag } from "./media"
import { isCommand } from "./patterns"
import { spellTitle, titleFromName } from "./title"

/** What the home menu shows of a story. */
export interface Cover {
  title: string
  icon: Uint8Array
}

/** A story's file's name, without its ending. */
export function storyName(file: string): string {
  return basename(file).replace(/\.ink$/i, "")
}

export function coverOf(ink: Ink): Cover {
  const named = openingTag(ink, "title")
  const { text, lost } = spellTitle(named?.value ?? "")
  if (named && lost.length) {
    ink.warnings.push(
      `${named.place}: a title cannot show ${quote(lost.join(""))}. Spell it in Latin, Greek or Cyrillic letters.`,
    )
  }
  const icon = openingTag(ink, "icon")
  const { value = "book", place = ink.placeOf() } = icon ?? {}
  return {
    title: text || titleFromName(storyName(ink.file)),
    icon: ink.attempt(() => findPicture("icon", value, ink.file, place)) ?? new Uint8Array(),
  }
}

/** A tag that stands before the first knot. The main file's counts before an included file's. */
function openingTag(ink: Ink, wanted: string): { value: string; place: string } | undefined {
  const objects = flatten(ink.story.mainContentContainer)
  const tags = objects.flatMap((object, index) => {
    const isTag = isCommand(objects[index - 1], ControlCommand.CommandType.BeginTag)
    const [key, value] = isTag && object instanceof StringValue ? parseTag(object.value ?? "") : []
    const isMain = object.debugMetadata?.fileName === ink.file
    return key === wanted && value ? [{ value, isMain, place: ink.placeOf(object) }] : []
  })
  return tags.find(({ isMain }) => isMain) ?? tags[0]
}

function flatten(object: InkObject): InkObject[] {
  return object instanceof Container ? object.content.flatMap(flatten) : [object]
}
