import type { Ink } from "./ink"
import {
  ChoicePoint,
  type Container,
  ControlCommand,
  DivertTargetValue,
  type InkObject,
} from "./inkjs"
import { type ChoiceText, choiceTextOf, isCommand, isWayBack, takerOf } from "./patterns"
import { allWithin } from "./pointers"

const Command = ControlCommand.CommandType

/** What has to be known of a whole story before any of it is compiled. */
export interface Survey {
  hasThreads: boolean
  hasFallbacks: boolean
  countsTurnsSince: boolean
  /** The passages that a variable could divert to. Each one's index is its value. */
  targets: Container[]
  /** By choice, and by each command that bounds one of its strings. */
  choiceTexts: Map<InkObject, ChoiceText>
}

export function survey(ink: Ink): Survey {
  const objects = allWithin(ink.story.mainContentContainer)
  const choiceTexts = new Map<InkObject, ChoiceText>()
  const targets = new Set<Container>()
  for (const object of objects) {
    const text = object instanceof ChoicePoint && choiceTextOf(object)
    if (text) for (const key of [object, ...text.bounds]) choiceTexts.set(key, text)
    if (!(object instanceof DivertTargetValue) || isWayBack(object)) continue
    const container = object.parent as Container
    const taker = takerOf({ container, index: container.content.indexOf(object) })
    if (taker === undefined) targets.add(passageOf(ink, object))
  }
  return {
    hasThreads: objects.some((object) => isCommand(object, Command.StartThread)),
    hasFallbacks: objects.some((one) => one instanceof ChoicePoint && one.isInvisibleDefault),
    countsTurnsSince: objects.some((object) => isCommand(object, Command.TurnsSince)),
    targets: [...targets],
    choiceTexts,
  }
}

export function passageOf(ink: Ink, { targetPath }: DivertTargetValue): Container {
  return ink.story.ContentAtPath(targetPath).container as Container
}
