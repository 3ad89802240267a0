import { UserError } from "../../sim/errors"
import {
  ControlCommand,
  type InkObject,
  DivertTargetValue,
  FloatValue,
  ListValue,
  VariablePointerValue,
} from "./inkjs"

const Command = ControlCommand.CommandType

const COMMANDS: Partial<Record<ControlCommand.CommandType, string>> = {
  [Command.BeginString]: "a string value",
  [Command.ChoiceCount]: "CHOICE_COUNT",
  [Command.Turns]: "TURNS",
  [Command.TurnsSince]: "TURNS_SINCE",
  [Command.ReadCount]: "READ_COUNT",
  [Command.SeedRandom]: "SEED_RANDOM",
  [Command.SequenceShuffleIndex]: "a shuffle",
  [Command.StartThread]: "a thread (<-)",
}

const ADVICE: Record<string, string> = {
  "a string value": 'Keep a number instead. Only VAR player = "" holds text: the name',
  "a shuffle": "Use a cycle, {&a|b}, or RANDOM",
  "a thread (<-)": "Use a tunnel, or repeat the choices",
  "a LIST": "Use a VAR for each item",
  "a decimal number": "Use whole numbers",
  "a function that prints": "Use a tunnel",
  TURNS: "Count turns in a VAR",
  TURNS_SINCE: "Count turns in a VAR",
}

export function unsupported(place: string, feature: string): UserError {
  const advice = ADVICE[feature] ?? "Write it another way: docs/writing-a-story.md lists what works"
  return new UserError(`${place}: ${feature} is not supported. ${advice}.`)
}

/** What an author would call an object or an operator that the handheld lacks. */
export function describeFeature(thing: InkObject | string): string {
  if (typeof thing === "string") return /^[A-Z]+$/.test(thing) ? thing : "a LIST"
  if (thing instanceof ControlCommand) return COMMANDS[thing.commandType] ?? "a LIST"
  if (thing instanceof FloatValue) return "a decimal number"
  if (thing instanceof ListValue) return "a LIST"
  if (thing instanceof VariablePointerValue) return "a ref parameter"
  if (!(thing instanceof DivertTargetValue)) return "this kind of value"
  const siblings = (thing.parent as { content?: InkObject[] } | null)?.content ?? []
  const user = siblings[siblings.indexOf(thing) + 1]
  const name = user instanceof ControlCommand ? COMMANDS[user.commandType] : undefined
  return name ?? "a divert used as a value"
}
