// The shapes that inkjs's compiler gives to choices, sequences, strings and tags.
import {
  ChoicePoint,
  Container,
  ControlCommand,
  Divert,
  DivertTargetValue,
  Glue,
  type InkObject,
  StringValue,
  VariableAssignment,
} from "./inkjs"
import type { Pointer } from "./pointers"

const Command = ControlCommand.CommandType

/** A run of text in the table has a byte for its length. */
export const MAX_RUN = 255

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

export function isSequence({ content }: Container): boolean {
  return isCommand(content[1], Command.VisitIndex)
}

/** Ink reaches the words that a choice shares with its outcome by way of a variable, $r. */
export function isWayBack(object: InkObject): boolean {
  if (object instanceof VariableAssignment) return object.variableName === "$r"
  if (object instanceof Divert) return object.variableDivertName === "$r"
  return object instanceof DivertTargetValue && /\$r\d$/.test(String(object.targetPath))
}

/** What takes a value straight off the stack again, if that is a command. */
export function takerOf({ container, index }: Pointer): ControlCommand.CommandType | undefined {
  const [next, after] = container.content.slice(index + 1, index + 3)
  if (isCommand(next, Command.EvalEnd) && isCommand(after, Command.PopTunnel)) {
    return Command.PopTunnel
  }
  return [Command.ReadCount, Command.TurnsSince].find((type) => isCommand(next, type))
}

/** The plain text that follows a pointer, and where that stops. */
export function textAfter({ container, index }: Pointer): { text: string; end: Pointer } {
  let text = ""
  let end = index + 1
  for (let part = container.content[end]; part instanceof StringValue;) {
    text += part.value
    part = container.content[++end]
  }
  return { text, end: { container, index: end } }
}

/** Where in its container a choice's text is worked out: one string, or two that are to be joined. */
export interface ChoiceText {
  /** The commands that begin and end each string. */
  bounds: InkObject[]
  end: Pointer
  /** The text, if it is always the same. */
  fixed?: string
}

export function choiceTextOf(choice: ChoicePoint): ChoiceText | undefined {
  const strings = Number(choice.hasStartContent) + Number(choice.hasChoiceOnlyContent)
  if (!strings) return undefined
  const container = choice.parent as Container
  const { content } = container
  // Back through the choice's own expression, passing over whatever is nested in it.
  const indexes: number[] = []
  let at = content.indexOf(choice)
  let expressions = 0
  do {
    const object = content[--at]
    expressions += +isCommand(object, Command.EvalEnd) - +isCommand(object, Command.EvalStart)
    const isBound = isCommand(object, Command.BeginString) || isCommand(object, Command.EndString)
    if (isBound && expressions === 1) indexes.unshift(at)
  } while (expressions)

  const last = indexes[2 * strings - 1]
  const fixed = fixedText(content.slice(indexes[0], last))
  return {
    bounds: indexes.slice(0, 2 * strings).map((index) => content[index]),
    end: { container, index: last },
    fixed: fixed !== undefined && fixed.length <= MAX_RUN ? fixed : undefined,
  }
}

function fixedText(objects: InkObject[]): string | undefined {
  let text = ""
  let inTag = false
  for (const object of objects.flatMap(withSharedWords)) {
    if (object instanceof StringValue) text += inTag ? "" : object.value
    else if (isCommand(object, Command.BeginTag)) inTag = true
    else if (isCommand(object, Command.EndTag)) inTag = false
    else if (
      !(object instanceof Glue || isWayBack(object)) &&
      !(isCommand(object, Command.BeginString) || isCommand(object, Command.EndString))
    ) {
      return undefined
    }
  }
  return text
}

function withSharedWords(object: InkObject): InkObject[] {
  if (object instanceof Container) return object.content.flatMap(withSharedWords)
  const isFixedDivert = object instanceof Divert && !object.hasVariableTarget && !object.isExternal
  const target = isFixedDivert ? object.targetPointer.container : undefined
  const isShared = target?.name === "s" && target.parent === object.parent
  return isShared ? withSharedWords(target) : [object]
}
