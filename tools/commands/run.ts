import { randomInt } from "node:crypto"
import { type Command, Option } from "commander"
import type { Clock } from "../../sim/host/clock"
import { printable, quote, UserError } from "../../lib/errors"
import { Film } from "../../sim/replays/film"
import { toGif } from "../../sim/replays/gif"
import { Handheld, type Launch } from "../../sim/host/handheld"
import { checkHolds, parseKeys, playKeys } from "../../sim/host/key-script"
import { buildWarning, parseReplay } from "../../sim/replays/replay"
import { ReplayPlayer } from "../../sim/replays/replay-player"
import { type Program, withSourceLines } from "../../lib/program"
import type { Saves } from "../../lib/saves/flash-store"
import { SavesShare } from "../../lib/saves/shared-saves"
import { buildSimulator } from "../build/program"
import { loadVm } from "../build/vm-binary"
import { readText, requireDifferentFiles, writeWhole } from "../files"
import { loadProject, type Project } from "../project"
import { buildDuelSimulator, DUEL, duelLaunch, openDuel, traceDuel } from "../run/duel"
import { launchOf } from "../run/modes"
import { toPng } from "../run/png"
import { type Position, refusePosition } from "../run/position"
import { SavesFile } from "../run/saves"
import { traceGames } from "../run/trace"
import { throwOnPanic } from "../run/panic"

interface RunOptions {
  keys?: string
  open?: string
  seed?: string
  trace?: boolean
  from?: string
  loss?: string
  saves?: string
  png?: string
  gif?: string
  replay?: string
}

/** Long enough for a slide or a save that the last press began, and shorter than a Snake step. */
const SETTLE_MS = 45

export function register(program: Command): void {
  program
    .command("run")
    .description("run without a window on a virtual clock, and print the last screen")
    .option(
      "--keys <script>",
      "presses in order: up, down, left, right, left+right, hold:left, release:left, wait:MS; 2:up in a duel",
    )
    .option(
      "--open <mode>",
      "start a game or story by its name, as the guest; or tail-bite-fast, 2048-plain or duel",
    )
    .option("--seed <number>", "fix the random numbers")
    .option("--trace", "print a JSON line for each step of the game, in place of the screen")
    .option("--from <json>", "start from a position, given as a trace line")
    .option("--loss <share>", "in a duel, drop this share of the packets, from 0 to 1")
    .option("--saves <file>", "keep the handheld's saves in this file")
    .option("--png <file>", "write a picture of the last screen")
    .option("--gif <file>", "write a film of the run")
    .addOption(
      new Option("--replay <file>", "play a replay from the page or the terminal player").conflicts(
        ["keys", "open", "seed", "from", "loss", "saves"],
      ),
    )
    .addHelpText(
      "after",
      '\nExamples:\n  brick run --open 2048 --seed 7 --keys "left up" --png board.png\n' +
        "  brick run --replay best.replay.json --gif best.gif",
    )
    .action(run)
}

/** Adds what the options ask of a handheld, before it runs. */
type Observer = (handheld: Handheld, program: Program, number: number) => void

async function run(options: RunOptions): Promise<void> {
  const { saves, replay, png, gif } = options
  requireDifferentFiles({ saves, replay, png, gif })
  const project = loadProject()
  const print = (position: Position): void => console.log(JSON.stringify(position))
  let film: Film | undefined

  const observe: Observer = (handheld, { debug }, number) => {
    throwOnPanic(handheld, debug)
    handheld.on("fault", (log) => {
      console.error(printable(withSourceLines(log, debug)))
      process.exitCode = 1
    })
    handheld.on("log", (line) => line.startsWith(">") && console.error(printable(line)))
    if (options.gif !== undefined) film ??= new Film(handheld)
    if (options.trace) {
      traceGames(handheld, project, print)
      traceDuel(handheld, number, print)
    }
  }

  const handhelds =
    options.replay === undefined
      ? await runKeys(project, options, observe)
      : await runReplay(project, options.replay, options.trace, observe)
  if (options.png !== undefined) writeWhole(options.png, toPng(handhelds.map(({ frame }) => frame)))
  if (options.gif !== undefined && film) writeWhole(options.gif, toGif(film.shots()))
  if (!options.trace) console.log(handhelds[0].frame.toString())
}

async function runKeys(
  project: Project,
  options: RunOptions,
  observe: Observer,
): Promise<Handheld[]> {
  const launch = launchFrom(project, options)
  const isDuel = launch.game === DUEL
  const loss = lossFrom(options.loss, isDuel)
  const steps = parseKeys(options.keys ?? "", isDuel ? 2 : 1)
  checkHolds(steps)
  const file = options.saves === undefined ? undefined : new SavesFile(options.saves, warn)
  const saves = file?.open()
  let saved: Saves | undefined
  const program = await (isDuel ? buildDuelSimulator(project) : buildSimulator(project))

  const powerOn = ({ clock, number }: { clock?: Clock; number: number }): Handheld => {
    const handheld = new Handheld({
      vm: loadVm(),
      program: program.bytes,
      saves: number === 1 ? saves : undefined,
      launch: isDuel ? duelLaunch(launch, number) : launch,
      clock,
      number,
    })
    observe(handheld, program, number)
    if (number === 1) handheld.on("saved", (latest) => (saved = latest))
    return handheld
  }

  try {
    const handhelds = isDuel
      ? openDuel(powerOn, { loss, seed: launch.seed }).handhelds
      : [powerOn({ number: 1 }).boot()]
    playKeys(steps, handhelds)
    handhelds[0].run(SETTLE_MS)
    return handhelds
  } finally {
    if (file && saves && saved) new SavesShare(file, saves).write(saved)
  }
}

async function runReplay(
  project: Project,
  file: string,
  trace: boolean | undefined,
  observe: Observer,
): Promise<Handheld[]> {
  const replay = parseReplay(readText(file), quote(file))
  const program = await buildSimulator(project)
  const firmware = { vm: loadVm(), program: program.bytes }
  ReplayPlayer.check(replay, firmware, quote(file))
  const player = new ReplayPlayer(replay, firmware, trace)
  observe(player.handheld, program, 1)
  player.cue()
  const warning = buildWarning(replay, program.bytes, quote(file))
  if (warning) warn(warning)
  player.run()
  return [player.handheld]
}

function warn(text: string): void {
  console.error(`brick: ${printable(text)}`)
}

function lossFrom(text: string | undefined, isDuel: boolean): number {
  if (text === undefined) return 0
  if (!isDuel) throw new UserError("--loss needs a cable. Add --open duel.")
  if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= 1) return Number(text)
  throw new UserError(`--loss: ${quote(text)} is no share. Use a number from 0 to 1, such as 0.2.`)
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

function parsePosition(json: string): Position {
  let position: unknown
  try {
    position = JSON.parse(json)
  } catch {
    // Refused below, like JSON of the wrong kind.
  }
  if (typeof position === "object" && position && !Array.isArray(position))
    return position as Position
  return refusePosition(`${quote(json)} is not a JSON object. Pass a line that --trace printed.`)
}
