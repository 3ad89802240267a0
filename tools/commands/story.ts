import { randomInt } from "node:crypto"
import type { Command } from "commander"
import { printable, quote, UserError } from "../../lib/errors"
import { MAX_CHOICES } from "../../src/games/story/rules"
import { buildSimulator } from "../build/program"
import { displayPath } from "../files"
import { runInTerminal } from "../run/terminal"
import { checkStoryFile } from "../story/check"
import { compileStory } from "../story/compile"
import { DEFAULT_BOUND, largestBound } from "../story/explore"
import { count } from "../story/limits"
import { projectOf, storyIds } from "../story/module"
import { transcribe } from "../story/transcript"
import { GUEST } from "../story/turns"

const MAX_BOUND = 1_000_000_000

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
    .option("--bound <states>", "explore at most this many states", String(DEFAULT_BOUND))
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
  const bound = wholeNumber("--bound", options.bound, 1, MAX_BOUND)
  if (bound > largestBound()) {
    throw new UserError(
      `--bound: ${count(bound)} states may not fit in this computer's memory. Use ${largestBound()} or less.`,
    )
  }
  const progress = progressLine(bound)
  const { lines, mistakes } = checkStoryFile(file, { bound, onProgress: progress.show })
  progress.clear()
  console.log(printable(lines.join("\n")))
  if (mistakes) {
    const what = mistakes === 1 ? "1 mistake" : `${count(mistakes)} mistakes`
    throw new UserError(`${displayPath(file)}: ${what} to mend. See above.`)
  }
}

/** On a terminal one line is rewritten. Anywhere else, a line is added for each tenth of the bound. */
function progressLine(bound: number): { show: (states: number) => void; clear: () => void } {
  const { stderr } = process
  const erase = stderr.isTTY ? "\r\x1b[K" : ""
  let shownAt = 0
  return {
    show: (states) => {
      if (!erase && states - shownAt < bound / 10) return
      shownAt = states
      stderr.write(
        `${erase}Exploring: ${count(states)} of at most ${count(bound)} states${erase ? "" : "\n"}`,
      )
    },
    clear: () => void stderr.write(erase),
  }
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
  const [scenes] = await transcribe([{ story: compileStory(file), seed, player, choices }])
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
