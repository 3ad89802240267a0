import { packNumbers, unpackNumbers } from "../../../src/core/numbers"
import { Random } from "../../../src/core/random"
import { firstPosition, loadPosition, savePosition } from "../../../src/games/story/value-rules"
import type { CompiledStory } from "../../../tools/story/compile"
import { ControlCommand, InkListItem, IntValue, ListValue, Void } from "../../../tools/story/inkjs"
import { inNode, playTurn, sceneOf } from "../../../tools/story/turns"

const Command = ControlCommand.CommandType

/** Gives inkjs the handheld's dice. They are kept in its state, which it winds back after looking ahead. */
function replaceDice(story, seed: number) {
  story.state.previousRandom = seed
  story.state.storySeed = {}
  const pop = () => story.state.PopEvaluationStack().value
  const below = (sides: number) => {
    const dice = new Random(story.state.previousRandom)
    const roll = dice.below(sides)
    story.state.previousRandom = dice.state
    return roll
  }
  const commands = {
    [Command.Random]: (high = pop(), low = pop()) => new IntValue(low + below(high - low + 1)),
    [Command.SeedRandom]: () => {
      story.state.previousRandom = pop()
      return new Void()
    },
    [Command.ListRandom]: (items = pop().orderedItems) => {
      const item = items.length && items[below(items.length)]
      return item ? new ListValue(item.Key as InkListItem, item.Value) : new ListValue()
    },
    [Command.SequenceShuffleIndex]: (size = pop(), visit = pop()) => {
      const path = String(story.state.currentPointer.container.path)
      const drawn = visit % size ? story.state.storySeed[path] : []
      const left = [...Array(size).keys()].filter((element) => !drawn.includes(element))
      const element = left[below(left.length)]
      story.state.storySeed = { ...story.state.storySeed, [path]: [...drawn, element] }
      return new IntValue(element)
    },
  }
  story.PerformLogicAndFlowControl = (object) => {
    const command = commands[object?.commandType]
    if (!command) return Object.getPrototypeOf(story).PerformLogicAndFlowControl.call(story, object)
    story.state.PushEvaluationStack(command())
    return true
  }
}

/** Plays a story in inkjs's own runtime, choosing at random. Only its dice are replaced. */
export function walkInInk({ ink }: CompiledStory, seed: number, player = "ADA", maxChoices = 40) {
  const story = ink.story
  story.allowExternalFunctionFallbacks = true
  story.ResetState()
  if (story.variablesState.GlobalVariableExistsWithName("player"))
    story.variablesState.player = player
  replaceDice(story, seed)
  let failed = false
  story.onError = (message) => (failed ||= !message.includes("RUNTIME WARNING"))

  const chooser = new Random(~seed)
  const scenes = []
  const choices = []
  while (true) {
    const paragraphs = []
    while (story.canContinue && !failed) paragraphs.push(story.Continue().replace(/\n$/, ""))
    const offered = story.currentChoices.map(({ text }) => text)
    scenes.push({
      paragraphs: paragraphs.flatMap((text) => text.split("\n")).filter(Boolean),
      choices: offered,
      failed,
    })
    if (!offered.length || choices.length === maxChoices) return { scenes, choices, seed, player }
    choices.push(chooser.below(offered.length))
    story.ChooseChoiceIndex(choices.at(-1))
  }
}

/** The same walk in the handheld's interpreter, run in Node, and saved and loaded at every choice. */
export function walkInNode(compiled: CompiledStory, { seed = 1, player = "ADA", choices = [] }) {
  const story = inNode(compiled)
  let turn = playTurn(story, firstPosition(story.table, seed), player)
  const scenes = [sceneOf(turn)]
  for (const choice of choices) {
    if (choice >= turn.places.length) break
    const saved = unpackNumbers(packNumbers(savePosition(story, turn.choose(choice))))
    turn = playTurn(story, loadPosition(story, saved), player)
    scenes.push(sceneOf(turn))
  }
  return scenes
}

export function comparable(scenes) {
  return scenes.map(({ paragraphs, choices, fault }) => ({ paragraphs, choices, failed: !!fault }))
}
