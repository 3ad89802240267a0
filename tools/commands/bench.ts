import { type Command, Option } from "commander"
import { linkedPair, type Place } from "../../sim/host/cable"
import { quote, UserError } from "../../sim/errors"
import { Handheld } from "../../sim/host/handheld"
import { startProfile } from "../../sim/vm/meters"
import { panelRows, sizeRows, soakRows, textRows, wearRows } from "../bench/budgets"
import { measureBaselineOnVm, measureOnChip, readChipFiles } from "../bench/chip"
import { opsByFunction } from "../bench/profile"
import { fails, formatRows, type Row } from "../bench/row"
import { soak } from "../bench/soak"
import { loadBoards } from "../boards/load"
import { buildSimulator } from "../build/program"
import { loadVm } from "../build/vm-binary"
import { loadProject, type Project } from "../project"

interface BenchOptions {
  json?: boolean
  soak: string
  profile?: boolean
  firmware?: string
  bootrom?: string
}

const HOUR_MS = 3_600_000
const PROFILE_ROWS = 30

export function register(program: Command): void {
  program
    .command("bench")
    .description("measure the budgets on the real VM, and fail if one is missed")
    .option("--json", "print the rows as JSON")
    .option("--soak <hours>", "virtual hours of random pressing, alone and then linked", "1")
    .option("--profile", "also list the functions that ran the most ops in the soak")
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
    .addHelpText("after", "\nExample:\n  brick bench --soak 10")
    .action(bench)
}

async function bench(options: BenchOptions): Promise<void> {
  const hours = Number(options.soak)
  if (!(hours >= 0.25 && hours <= 1000)) {
    throw new UserError(`--soak: ${quote(options.soak)} will not do. Give from 0.25 to 1000 hours.`)
  }
  const { firmware, bootrom } = options
  if (!firmware !== !bootrom)
    throw new UserError("the emulator needs both --firmware and --bootrom. Add the other.")
  const chipFiles = firmware && bootrom ? readChipFiles(firmware, bootrom) : undefined
  const project = loadProject()
  const boards = await loadBoards()
  const rows = await sizeRows(project, boards)
  rows.push(...(await panelRows(project, boards)))
  rows.push(...(await textRows(project)), ...(await measureBaselineOnVm(project)))
  rows.push(...(await wearRows(project)), ...(await soakBoth(project, hours, options.profile)))
  if (chipFiles) rows.push(...(await measureOnChip(project, chipFiles, console.error)))

  console.log(options.json ? JSON.stringify(rows, null, 2) : formatRows(rows))
  const missed = rows.filter(fails).map(({ what, board }) => `${what.trim()} (${board})`)
  if (missed.length) throw new UserError(`over budget: ${missed.join("; ")}.`)
}

async function soakBoth(project: Project, hours: number, profiles = false): Promise<Row[]> {
  const { bytes, debug } = await buildSimulator(project)
  const powerOn = (place?: Place): Handheld =>
    new Handheld({
      vm: loadVm(),
      program: bytes,
      launch: { seed: place?.number ?? 0 },
      ...place,
    }).boot()

  const alone = powerOn()
  const counts = startProfile(alone.vm)
  const rows = soakRows(`Soak of ${hours} h, alone`, soak([alone], 1, hours * HOUR_MS))
  if (project.link) {
    const { handhelds } = linkedPair(powerOn, { loss: 0.05, duplicates: 0.02, maxDelayMs: 10 })
    rows.push(...soakRows(`Soak of ${hours} h, linked`, soak(handhelds, 2, hours * HOUR_MS)))
  }
  for (const { name, path, line, ops } of opsByFunction(counts, debug).slice(
    0,
    profiles ? PROFILE_ROWS : 0,
  )) {
    rows.push({ what: `${name} (${path}:${line})`, board: "simulator", measured: ops, unit: "ops" })
  }
  return rows
}
