import { Random } from "../../../src/core/random"
import { firstMemory } from "../../../src/games/story/rules"
import type { CompiledStory } from "../../../tools/story/compile"
import { ControlCommand, IntValue } from "../../../tools/story/inkjs"
import { playTurn, sceneOf } from "../../../tools/story/turns"

/** Plays a story in inkjs's own runtime, choosing at random. Only its dice are replaced. */
export function walkInInk({ ink }: CompiledStory, seed: number, player = "ADA", maxChoices = 40) {
  const story = ink.story
  story.ResetState()
  if (story.variablesState.GlobalVariableExistsWithName("player"))
    story.variablesState.player = player

  // The dice are kept in the story's state, which inkjs winds back after it has looked ahead.
  story.state.previousRandom = seed
  story.PerformLogicAndFlowControl = (object) => {
    if (object?.commandType !== ControlCommand.CommandType.Random) {
      return Object.getPrototypeOf(story).PerformLogicAndFlowControl.call(story, object)
    }
    const [low, high] = story.state.PopEvaluationStack(2).map(({ value }) => value)
    const dice = new Random(story.state.previousRandom)
    story.state.PushEvaluationStack(new IntValue(low + dice.below(high - low + 1)))
    story.state.previousRandom = dice.state
    return true
  }
  let failed = false
  story.onError = () => (failed = true)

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

/** The same walk in the handheld's interpreter, run in Node. */
export function walkInNode(table: Buffer, { seed = 1, player = "ADA", choices = [] }) {
  let turn = playTurn(table, firstMemory(seed), player)
  const scenes = [sceneOf(turn)]
  for (const choice of choices) {
    if (choice >= turn.targets.length) break
    turn = playTurn(table, turn.choose(choice), player)
    scenes.push(sceneOf(turn))
  }
  return scenes
}

/** Where inkjs reports an error, the handheld adds a paragraph that says so. */
export function comparable(scenes) {
  return scenes.map(({ paragraphs, choices, fault }) => ({
    paragraphs: fault ? paragraphs.slice(0, -1) : paragraphs,
    choices,
    failed: !!fault,
  }))
}
