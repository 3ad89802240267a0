import { randomInt } from "node:crypto"
import type { Command } from "commander"
import { printable, quote, UserError } from "../../sim/errors"
import { MAX_CHOICES } from "../../src/games/story/rules"
import { buildSimulator } from "../build/program"
import { displayPath } from "../files"
import { runInTerminal } from "../run/terminal"
import { checkStory } from "../story/check"
import { compileStory } from "../story/compile"
import { DEFAULT_BOUND } from "../story/explore"
import { projectOf, storyIds } from "../story/module"
import { transcribe } from "../story/transcript"
import { GUEST } from "../story/turns"

interface PlayOptions {
  choices?: string
  seed?: string
  name: string
}

export function register(program: Command): void {
  const story = program
    .command("story")
    .description("check or play a story written in ink")
    .addHelpText("after", "\nExamples:\n  brick story check cave.ink\n  brick story play cave.ink")
  story
    .command("check")
    .description("explore a story, and report its endings, dead ends and size")
    .argument("<file>", "an .ink file")
    .option("--bound <states>", "stop after this many states", String(DEFAULT_BOUND))
    .addHelpText("after", "\nExample:\n  brick story check cave.ink")
    .action(check)
  story
    .command("play")
    .description("play a story in the terminal, or print a transcript")
    .argument("<file>", "an .ink file")
    .option("--choices <list>", "make these choices, such as 1,2,1, and print the transcript")
    .option("--seed <number>", "fix the dice")
    .option("--name <name>", "the player's name in a transcript", GUEST)
    .addHelpText("after", "\nExample:\n  brick story play cave.ink --choices 1,2,1")
    .action(play)
}

function check(file: string, options: { bound: string }): void {
  const bound = wholeNumber("--bound", options.bound, 1, 5_000_000)
  const { lines, mistakes } = checkStory(compileStory(file), bound)
  console.log(printable(lines.join("\n")))
  if (mistakes) throw new UserError(`${displayPath(file)}: a reader can get stuck. See above.`)
}

async function play(file: string, options: PlayOptions): Promise<void> {
  const seed =
    options.seed === undefined
      ? randomInt(2 ** 31)
      : wholeNumber("--seed", options.seed, -(2 ** 31), 2 ** 32 - 1) | 0
  if (options.choices !== undefined)
    return printTranscript(file, options.choices, seed, options.name)

  const project = projectOf([file])
  const program = await buildSimulator(project)
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UserError(
      "playing needs a terminal. For a transcript, add --choices, as in --choices 1,2.",
    )
  }
  await runInTerminal(program, { launch: { game: storyIds(project)[0], seed } })
}

async function printTranscript(
  file: string,
  list: string,
  seed: number,
  player: string,
): Promise<void> {
  if (!/^[A-Za-z0-9]{1,8}$/.test(player)) {
    throw new UserError(`--name: ${quote(player)} is no name. Use up to 8 letters and digits.`)
  }
  const choices = (list.match(/[^\s,]+/g) ?? []).map(
    (number) => wholeNumber("--choices", number, 1, MAX_CHOICES) - 1,
  )
  const [scenes] = await transcribe([{ table: compileStory(file).table, seed, player, choices }])
  for (const scene of scenes) {
    for (const paragraph of scene.paragraphs) console.log(paragraph)
    scene.choices.forEach((text, index) => console.log(`${index + 1}: ${text}`))
  }

  const made = scenes.length - 1
  const { fault, choices: offered } = scenes[made]
  if (fault) {
    throw new UserError(`${displayPath(file)}: ${fault}. "brick story check" gives the line.`)
  }
  if (made === choices.length) return
  throw new UserError(
    offered.length
      ? `--choices: number ${made + 1} in the list is ${choices[made] + 1}, which is not offered. Use ${offered.length > 1 ? `1 to ${offered.length}` : 1}.`
      : `--choices: the story ends after ${made} of the ${choices.length} choices. Leave out the rest.`,
  )
}

function wholeNumber(option: string, text: string, min: number, max: number): number {
  if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text)
  throw new UserError(
    `${option}: ${quote(text)} will not do. Use a whole number from ${min} to ${max}.`,
  )
}
