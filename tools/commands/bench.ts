import { join } from "node:path"
import { type Command, Option } from "commander"
import { quote, UserError } from "../../lib/errors"
import { setCeilings, withCeilings } from "../bench/ceilings"
import { type ChipFiles, readChipFiles } from "../bench/chip"
import { type GameOptions, gameRows } from "../bench/game/command"
import { runJobs } from "../bench/jobs"
import { PART_NAMES, PARTS, WALL_CLOCK_PARTS } from "../bench/parts"
import type { Plan } from "../bench/plan"
import { formatRows, isOverBudget, type Row } from "../bench/row"
import { type Leg, routeOf } from "../bench/tour/route"
import { loadBoard, loadBoards } from "../boards/load"
import { PACKAGE_ROOT } from "../paths"
import { loadProject, MANIFEST, type Project } from "../project"

interface BenchOptions extends GameOptions {
  json?: boolean
  only?: string
  scenes?: boolean
  profile?: string | true
  soak?: string
  setCeilings?: boolean
  firmware?: string
  bootrom?: string
}

const FOR_A_GAME = ["keys", "seed", "frameRate"]
const FOR_THE_BUDGETS = ["only", "scenes", "profile", "soak", "setCeilings"]

const EXAMPLES = `
Examples:
  brick bench --game catch
  brick bench --game catch --board pico-oled --keys "hold:left wait:3000"
  brick bench --soak 10
  brick bench --only memories --board pico-5110 --profile "Memories: open"`

export function register(program: Command): void {
  program
    .command("bench")
    .description("measure a game, or all the budgets, and fail if one is missed")
    .option("--game <name>", "measure this game or story, by pressing at random")
    .option("--keys <script>", "with --game, press these keys, as brick run does")
    .addOption(new Option("--replay <file>", "measure the game of this replay").conflicts("keys"))
    .addOption(
      new Option("--seed <number>", "with --game, deal and press differently").conflicts("replay"),
    )
    .option("--frame-rate <number>", "with --game, try it at this many ticks a second")
    .option("--board <id>", "measure only this board")
    .option("--json", "print the rows as JSON")
    .option(
      "--only <parts>",
      `some of ${PART_NAMES.join(",")}, or of the tour's legs, such as settings,dragon`,
    )
    .option("--scenes", "list every scene of the tour, and not only the slow ones")
    .option(
      "--profile [scene]",
      "list the busiest functions of each scene with this, or one of these, in its name",
    )
    .option(
      "--soak <hours>",
      "virtual hours of random pressing, alone and then linked (default: 1)",
    )
    .option("--set-ceilings", "in Pocket Brick's own source: set CI's ceilings from this run")
    .addOption(
      new Option(
        "--firmware <file>",
        "the stock RP2040 firmware, to measure time on an emulated Pico too",
      ).env("BRICK_FIRMWARE"),
    )
    .addOption(
      new Option("--bootrom <file>", "the RP2040's boot ROM, which the emulator also needs").env(
        "BRICK_BOOTROM",
      ),
    )
    .addHelpText("after", EXAMPLES)
    .action(bench)
}

async function bench(options: BenchOptions): Promise<void> {
  const project = loadProject()
  const isOneGame = options.game !== undefined || options.replay !== undefined
  const misplaced = (isOneGame ? FOR_THE_BUDGETS : FOR_A_GAME).find((name) => name in options)
  if (misplaced) {
    const flag = `--${misplaced.replace(/[A-Z]/, "-$&").toLowerCase()}`
    throw new UserError(
      `${flag} ${isOneGame ? "is not for one game. Leave it out" : "needs a game. Add --game NAME"}.`,
    )
  }
  if (!isOneGame) return await benchBudgets(project, options)
  const rows = await gameRows(project, options, chipFilesOf(options))
  report(rows, rows, options.json)
}

async function benchBudgets(project: Project, options: BenchOptions): Promise<void> {
  const isStock = project.manifestFile === join(PACKAGE_ROOT, MANIFEST)
  if (options.setCeilings && (!isStock || options.board || options.only)) {
    throw new UserError(
      "--set-ceilings is for Pocket Brick's own source, with no --board or --only.",
    )
  }
  const { parts, legs } = chooseParts(project, options.only)
  const profiled = String(options.profile === true ? "Soak" : options.profile)
    .toLowerCase()
    .split(",")
  const plan: Plan = {
    project,
    legs,
    soakHours: parseHours(options.soak),
    chipFiles: chipFilesOf(options),
    boards: options.board ? [await loadBoard(options.board)] : await loadBoards(),
    listsScenes: !!options.scenes,
    profiles: (scene) =>
      !!options.profile && profiled.some((part) => scene.toLowerCase().includes(part.trim())),
  }

  let rows = await measure(parts, plan)
  if (options.setCeilings) setCeilings(rows)
  // A leg that is walked alone does not start as it does in the whole tour.
  if (isStock && !legs) rows = withCeilings(rows)

  const isListed = (row: Row): boolean =>
    !row.isScene || isOverBudget(row) || plan.listsScenes || !!legs || plan.profiles(row.what)
  report(rows, rows.filter(isListed), options.json)
}

async function measure(parts: string[], plan: Plan): Promise<Row[]> {
  const jobs = parts
    .filter((part) => part in PARTS)
    .flatMap((part) => PARTS[part](plan).map((run) => ({ part, run })))
  const rows = await runJobs(
    jobs.map(({ run }) => run),
    (index) => {
      const { part } = jobs[index]
      if (plan.chipFiles && part !== jobs[index - 1]?.part) console.error(`Measuring: ${part}`)
    },
  )
  for (const [part, rowsOf] of Object.entries(WALL_CLOCK_PARTS)) {
    if (parts.includes(part)) rows.push(...(await rowsOf()))
  }
  return rows
}

function report(rows: Row[], listed: Row[], asJson?: boolean): void {
  console.log(asJson ? JSON.stringify(rows, null, 2) : formatRows(listed))
  const missed = rows.filter(isOverBudget).map(({ what, board }) => `${what.trim()} (${board})`)
  if (missed.length) throw new UserError(`over budget: ${missed.join("; ")}.`)
}

function chooseParts(project: Project, only?: string): { parts: string[]; legs?: Leg[] } {
  if (only === undefined) return { parts: Object.keys(PARTS) }
  const names = only.split(",").map((name) => name.trim())
  const route = routeOf(project)
  const known = [...PART_NAMES, ...route.map(({ id }) => id)]
  const unknown = names.find((name) => !known.includes(name))
  if (unknown !== undefined) {
    throw new UserError(`--only: ${quote(unknown)} is no part. Choose from ${known.join(", ")}.`)
  }
  const legs = names.includes("tour") ? [] : route.filter(({ id }) => names.includes(id))
  const parts = PART_NAMES.filter(
    (part) => names.includes(part) || (part === "tour" && legs.length),
  )
  return { parts, legs: legs.length ? legs : undefined }
}

function parseHours(text = "1"): number {
  const hours = Number(text)
  if (hours >= 0.25 && hours <= 1000) return hours
  throw new UserError(`--soak: ${quote(text)} will not do. Give from 0.25 to 1000 hours.`)
}

function chipFilesOf({ firmware, bootrom }: BenchOptions): ChipFiles | undefined {
  if (firmware && bootrom) return readChipFiles(firmware, bootrom)
  if (!firmware && !bootrom) return undefined
  throw new UserError("the emulator needs both --firmware and --bootrom. Add the other.")
}
