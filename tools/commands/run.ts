import { type Command, Option } from "commander"
import type { Clock } from "../../sim/host/clock"
import { printable, quote } from "../../lib/errors"
import { Film } from "../../sim/replays/film"
import { toGif } from "../../sim/replays/gif"
import { Handheld, type Launch } from "../../sim/host/handheld"
import { playKeys } from "../../sim/host/key-script"
import { buildWarning, parseReplay } from "../../sim/replays/replay"
import { ReplayPlayer } from "../../sim/replays/replay-player"
import { type Program, withSourceLines } from "../../lib/program"
import type { Saves } from "../../lib/saves/flash-store"
import { SavesShare } from "../../lib/saves/shared-saves"
import { buildSimulator } from "../build/program"
import { loadVm } from "../build/vm-binary"
import { printWarnings } from "../build/warnings"
import { readText, requireDifferentFiles, writeWhole } from "../files"
import { loadProject, type Project } from "../project"
import { toPng } from "../run/png"
import { planRun, RIVAL_NAMES, type RunOptions } from "../run/plan"
import type { Position } from "../run/position"
import { SavesFile } from "../run/saves"
import { traceGames } from "../run/trace"
import { throwOnPanic } from "../run/panic"
import { buildForTwo, openMatch, throwOnWrongRival } from "../run/two"

/** Long enough for a slide or a save that the last press began, and shorter than any stock game's step. */
const SETTLE_MS = 45

/** How to ask for each `Rival`. */
const WAYS = [...RIVAL_NAMES.map((name) => `--rival ${name}`), "--two"]

export function register(program: Command): void {
  program
    .command("run")
    .description("run without a window on a virtual clock, and print the last screen")
    .option(
      "--keys <script>",
      "presses in order: up, down, left, right, left+right, hold:left, release:left, wait:MS; 2:up with --two",
    )
    .option("--open <mode>", "start a game, one of its modes or a story by its name, as the guest")
    .option("--seed <number>", "fix the random numbers")
    .option("--trace", "print a JSON line for each step of the game, in place of the screen")
    .option("--from <json>", "start from a position, given as a trace line")
    .option("--two", "play that game on two linked handhelds")
    .option("--loss <share>", "with --two, drop this share of the packets, from 0 to 1")
    .option("--delay <ms>", "with --two, delay each packet this long")
    .addOption(
      new Option("--rival <who>", "play a game for two on one handheld, against this rival")
        .choices(RIVAL_NAMES)
        .conflicts("two"),
    )
    .option("--saves <file>", "keep the handheld's saves in this file")
    .option("--png <file>", "write a picture of the last screen")
    .option("--gif <file>", "write a film of the run")
    .addOption(
      new Option("--replay <file>", "play a replay from the page or the terminal player").conflicts(
        ["keys", "open", "seed", "from", "two", "loss", "delay", "rival", "saves"],
      ),
    )
    .addHelpText(
      "after",
      '\nExamples:\n  brick run --open dragon --keys "down right" --png page.png\n' +
        '  brick run --open rally --two --delay 100 --trace --keys "2:up wait:500"\n' +
        "  brick run --replay best.replay.json --gif best.gif",
    )
    .action(run)
}

/** Adds what the options ask of a handheld, before it runs. */
type Observer = (handheld: Handheld, program: Program, player?: number) => void

async function run(options: RunOptions): Promise<void> {
  const { saves, replay, png, gif } = options
  requireDifferentFiles({ saves, replay, png, gif })
  const project = loadProject()
  const print = (position: Position): void => console.log(JSON.stringify(position))
  let film: Film | undefined

  const observe: Observer = (handheld, { debug }, player) => {
    throwOnPanic(handheld, debug)
    handheld.on("fault", (log) => {
      console.error(printable(withSourceLines(log, debug)))
      process.exitCode = 1
    })
    handheld.on("log", (line) => line.startsWith(">") && console.error(printable(line)))
    if (options.gif !== undefined) film ??= new Film(handheld)
    if (options.trace) traceGames(handheld, project, (position) => print({ player, ...position }))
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
  const { launch, wire, steps } = planRun(project, options)
  const file = options.saves === undefined ? undefined : new SavesFile(options.saves, warn)
  const saves = file?.open()
  let saved: Saves | undefined
  const program = await (wire ? buildForTwo(project) : buildSimulator(project))
  printWarnings(project, program)

  const powerOn = (
    { clock, number }: { clock?: Clock; number: number },
    launch: Launch,
  ): Handheld => {
    const handheld = new Handheld({
      vm: loadVm(),
      program: program.bytes,
      saves: number === 1 ? saves : undefined,
      launch,
      clock,
      number,
    })
    observe(handheld, program, wire && number)
    throwOnWrongRival(handheld, launch, WAYS)
    if (number === 1) handheld.on("saved", (latest) => (saved = latest))
    return handheld
  }

  try {
    const handhelds = wire
      ? openMatch(launch, powerOn, wire).handhelds
      : [powerOn({ number: 1 }, launch).boot()]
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
  printWarnings(project, program)
  const firmware = { vm: loadVm(), program: program.bytes }
  ReplayPlayer.check(replay, firmware, quote(file))
  const player = new ReplayPlayer(replay, firmware, trace)
  observe(player.handheld, program)
  player.cue()
  const warning = buildWarning(replay, program.bytes, quote(file))
  if (warning) warn(warning)
  player.run()
  return [player.handheld]
}

function warn(text: string): void {
  console.error(`brick: ${printable(text)}`)
}
