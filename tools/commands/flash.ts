import { dirname } from "node:path"
import { createInterface } from "node:readline/promises"
import { type Command, Option } from "commander"
import type { Board } from "../../lib/board"
import { printable, quote, UserError } from "../../lib/errors"
import { buildBoard } from "../boards/build"
import { loadBoard } from "../boards/load"
import { type Chip, moduleOf } from "../boards/modules"
import { describeSize } from "../build/sizes"
import { printWarnings } from "../build/warnings"
import { readBytes, writeWhole, requireDifferentFiles } from "../files"
import { CHIPS, hexAddress, type Region } from "../flash/chips"
import { downloadProgress, stockFirmware } from "../flash/download"
import { copyToDrive, findDrive, isDrive, isDriveThere } from "../flash/drive"
import { findEsptool, runEsptool } from "../flash/esptool"
import { type Firmware, parseFirmware } from "../flash/firmware"
import { firmwareFile } from "../flash/firmware-file"
import { joinImage } from "../flash/image"
import { loadProject, MANIFEST } from "../project"

interface FlashOptions {
  board?: string
  firmware?: string
  out?: string
  update?: boolean
  yes?: boolean
  drive?: string
  port?: string
  esptool?: string
}

/** Takes the joined image to where it is going. */
type Destination = (files: Region[]) => void | Promise<void>

export function register(program: Command): void {
  program
    .command("flash")
    .description("put the firmware and the program on a board")
    .option("--board <id>", `the board, in place of the one in ${MANIFEST}`)
    .option("--firmware <path>", "use this DeviceScript firmware, or the one in this folder")
    .addOption(
      new Option("--out <file>", "write the image to a file instead").conflicts([
        "drive",
        "port",
        "esptool",
      ]),
    )
    .option("--update", "keep the saves; a Pico that is running needs no BOOTSEL")
    .option("--yes", "do not ask before erasing the saves")
    .addOption(
      new Option("--drive <folder>", "the Pico's drive, if it is not found by itself").conflicts(
        "port",
      ),
    )
    .option("--port <port>", "the serial port, if it is not found by itself")
    .option("--esptool <file>", "the esptool program, if it is not found by itself")
    .addHelpText("after", "\nExamples:\n  brick flash --board pico-5110\n  brick flash --update")
    .action(flash)
}

async function flash(options: FlashOptions): Promise<void> {
  const [empty] = Object.entries(options).find(([, value]) => value === "") ?? []
  if (empty) throw new UserError(`--${empty} is empty. Give it a value, or leave it out.`)
  const project = loadProject()
  const board = await loadBoard(options.board ?? project.board)
  const { chip } = moduleOf(board)
  refuseMisplaced(board, options)
  const file = options.firmware && firmwareFile(options.firmware, chip)
  requireDifferentFiles({ firmware: file, out: options.out })
  if (chip === "rp2040" && isForRunningPico(options)) {
    // Only this needs serialport, which is native code.
    const { updateOverUsb } = await import("../usb/update")
    const firmware = file === undefined ? file : await loadFirmware(chip, file)
    return updateOverUsb(project, board, options.port, firmware)
  }

  const firmware = await loadFirmware(chip, file)
  const destination = findDestination(board, options)
  const program = await buildBoard(project, board)
  printWarnings(project, program)
  const { update } = options
  const files = joinImage({ board, firmware, program: program.bytes, link: project.link, update })
  console.log(`${board.id}: ${describeSize(program)}. Joined to the firmware, and verified.`)

  if (update) console.log("This is an update: it keeps the saves.")
  else {
    console.log(
      "This erases any players, scores and saves on the board. To keep them, run brick saves backup first, or use --update.",
    )
    if (options.out === undefined && !options.yes) await confirm()
  }
  await destination(files)
}

function refuseMisplaced(board: Board, options: FlashOptions): void {
  const { chip } = moduleOf(board)
  const misplaced = chip === "rp2040" ? "esptool" : "drive"
  if (options[misplaced]) {
    throw new UserError(
      `--${misplaced} is not for ${board.id}, an ${CHIPS[chip].name}. Leave it out.`,
    )
  }
  if (chip === "rp2040" && options.port && !options.update) {
    throw new UserError(
      `--port is not for ${board.id}, an RP2040, except with --update. Leave it out.`,
    )
  }
}

function isForRunningPico({ update, out, drive, port }: FlashOptions): boolean {
  return !!update && !out && !drive && (!!port || !isDriveThere())
}

async function loadFirmware(chip: Chip, file: string | undefined): Promise<Firmware> {
  const firmware =
    file === undefined
      ? await stockFirmware(chip, downloadProgress(CHIPS[chip].file))
      : parseFirmware(readBytes(file), chip, file)
  if (!firmware.isRecognised) {
    console.log(
      `Note: this firmware names no DeviceScript board. If nothing shows, use ${CHIPS[chip].file}.`,
    )
  }
  return firmware
}

/** This comes before the build, so that a missing board or tool is not learnt of after a wait. */
function findDestination(board: Board, { out, drive, port, esptool }: FlashOptions): Destination {
  const { chip, bootsel } = moduleOf(board)
  // A Pico restarts as a file arrives on its drive, so none there can be renamed or read back.
  const outDrive =
    chip === "rp2040" && out !== undefined && isDrive(dirname(out)) ? dirname(out) : undefined
  if (out !== undefined && !outDrive) return (files) => writeFiles(out, chip, files)
  if (chip === "rp2040") {
    const found = findDrive(outDrive ?? drive, undefined, bootsel)
    return ([uf2]) => {
      copyToDrive(found, uf2.bytes, bootsel)
      console.log(`Copied to ${printable(found)}. The Pico restarts by itself.`)
    }
  }
  const tool = findEsptool(esptool)
  return async (files) => {
    await runEsptool(tool, chip, files, port)
    console.log("Flashed. If the board does not start by itself, press its reset button.")
  }
}

function writeFiles(out: string, chip: Chip, files: Region[]): void {
  files.forEach(({ address, bytes }, index) => {
    const file = index === 0 ? out : `${out.replace(/\.bin$/i, "")}-program.bin`
    writeWhole(file, bytes)
    if (!readBytes(file).equals(bytes)) {
      throw new UserError(`${quote(file)} does not read back as it was written. Try another disk.`)
    }
    const next =
      chip === "rp2040"
        ? "Copy it to the Pico's drive"
        : `Flash it with esptool at ${hexAddress(address)}`
    console.log(`Wrote ${printable(file)}. ${next}.`)
  })
}

/** Asks only where there is someone to answer. */
async function confirm(): Promise<void> {
  if (!process.stdin.isTTY) return
  const terminal = createInterface({ input: process.stdin, output: process.stdout })
  const answer = await terminal.question("Go on? [y/N] ").catch(() => "")
  terminal.close()
  if (!/^y/i.test(answer.trim()))
    throw new UserError("nothing was flashed. To keep the saves, use --update.")
}
