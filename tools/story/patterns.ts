// The shapes that inkjs's compiler gives to choices and sequences.
import { ChoicePoint, Container, ControlCommand, type Divert, type InkObject } from "./inkjs"
import type { Pointer } from "./pointers"

const Command = ControlCommand.CommandType

export function isCommand(
  object: InkObject | undefined,
  type: ControlCommand.CommandType,
): boolean {
  return object instanceof ControlCommand && object.commandType === type
}

export function startsWithChoice(object: InkObject | undefined): boolean {
  return object instanceof Container
    ? startsWithChoice(object.content[0])
    : object instanceof ChoicePoint
}

export function isLastOfSequence(divert: Divert, target: Pointer): boolean {
  const { content } = divert.parent as Container
  const isElement = /^s\d+$/.test(target.container.name ?? "")
  return isElement && isCommand(content[content.indexOf(divert) + 1], Command.NoOp)
}

/** Whether a string is a choice's text, which nothing takes off the stack before the choice. */
export function leadsToChoice({ container, index }: Pointer): boolean {
  let depth = 0
  let strings = 0
  for (const object of container.content.slice(index)) {
    if (isCommand(object, Command.BeginString)) depth += 1
    if (isCommand(object, Command.EndString) && --depth === 0) strings += 1
    if (object instanceof ChoicePoint) {
      return strings <= Number(object.hasStartContent) + Number(object.hasChoiceOnlyContent)
    }
  }
  return false
}
