import { randomInt } from "node:crypto"
import type { Command } from "commander"
import { quote, UserError } from "../../sim/errors"
import { Handheld, type Launch } from "../../sim/handheld"
import { parseKeys, playKeys } from "../../sim/key-script"
import { withSourceLines } from "../build/image"
import { buildSimulator } from "../build/program"
import { loadVm } from "../build/vm-binary"
import { writeWhole } from "../files"
import { loadProject, type Project } from "../project"
import { launchOf } from "../run/modes"
import { toPng } from "../run/png"
import { parsePosition } from "../run/position"
import { keepSaves, loadSaves } from "../run/saves"
import { traceGames } from "../run/trace"

interface RunOptions {
  keys?: string
  open?: string
  seed?: string
  trace?: boolean
  from?: string
  saves?: string
  png?: string
}

/** Long enough for a slide or a save that the last press began, and shorter than a Snake step. */
const SETTLE_MS = 45

export function register(program: Command): void {
  program
    .command("run")
    .description("run without a window on a virtual clock, and print the last screen")
    .option("--keys <script>", "presses in order: up, down, left, right, left+right, wait:MS")
    .option(
      "--open <mode>",
      "start a game as the guest: tail-bite, tail-bite-fast, snake, 2048, 2048-plain, dragon",
    )
    .option("--seed <number>", "fix the random numbers")
    .option("--trace", "print a JSON line for each step of the game, in place of the screen")
    .option("--from <json>", "start from a position, given as a trace line")
    .option("--saves <file>", "keep the handheld's saves in this file")
    .option("--png <file>", "write a picture of the last screen")
    .addHelpText(
      "after",
      '\nExample:\n  brick run --open 2048 --seed 7 --keys "left up" --png board.png',
    )
    .action(run)
}

async function run(options: RunOptions): Promise<void> {
  const project = loadProject()
  const launch = launchFrom(project, options)
  const steps = parseKeys(options.keys ?? "")
  const saves = options.saves === undefined ? undefined : loadSaves(options.saves)
  const { bytes, debug } = await buildSimulator(project)

  const handheld = new Handheld({ vm: loadVm(), program: bytes, saves, launch })
  handheld.on("panic", (log) => {
    throw new UserError(`the program stopped.\n${withSourceLines(log, debug)}`)
  })
  handheld.on("log", (line) => /^[!>]/.test(line) && console.error(withSourceLines(line, debug)))
  if (options.saves !== undefined) keepSaves(handheld, options.saves)
  if (options.trace) traceGames(handheld, (position) => console.log(JSON.stringify(position)))

  playKeys(steps, [handheld.boot()])
  handheld.run(SETTLE_MS)
  if (options.png !== undefined) writeWhole(options.png, toPng([handheld.frame]))
  if (!options.trace) console.log(handheld.frame.toString())
}

function launchFrom(project: Project, { open, from, trace, seed: seedText }: RunOptions): Launch {
  if (
    seedText !== undefined &&
    !(/^-?\d+$/.test(seedText) && Math.abs(Number(seedText)) < 2 ** 32)
  ) {
    throw new UserError(
      `--seed: ${quote(seedText)} is no seed. Use a whole number up to ${2 ** 32 - 1}.`,
    )
  }
  const seed = seedText === undefined ? randomInt(2 ** 31) : Number(seedText) | 0
  if (open === undefined) {
    if (from !== undefined)
      throw new UserError("--from needs a game. Add --open, as in --open 2048.")
    return { seed, trace }
  }
  return {
    ...launchOf(project, open, seed, from === undefined ? undefined : parsePosition(from)),
    trace,
  }
}
