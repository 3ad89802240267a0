import { Chip } from "../../sim/chip/chip"
import { blankFlash, withUf2 } from "../../sim/chip/flash-memory"
import { type Launch, launchRecords } from "../../sim/host/handheld"
import type { Board } from "../../sim/boards/board"
import { type Program, sourceAt } from "../../sim/host/program"
import { CHIPS } from "../flash/chips"
import { parseFirmware } from "../flash/firmware"
import { joinImage } from "../flash/image"
import { programAddress } from "../flash/store"

/** The two files that the emulator needs, and that the project does not contain. */
export interface ChipFiles {
  firmware: Uint8Array
  bootRom: Uint8Array
}

/** What went to the panel from one call of a function to the next. Times are in milliseconds. */
export interface Call {
  at: number
  bytes: number
  lastByteAt: number
}

const BOOT_LIMIT_MS = 10_000

/** An emulated Pico that is running a program, and a stopwatch on that program's functions. */
export class ChipRig {
  readonly chip: Chip
  private readonly watched = new Map<number, Call[]>()

  constructor(
    files: ChipFiles,
    board: Board,
    private readonly program: Program,
    launch?: Launch,
  ) {
    const firmware = parseFirmware(files.firmware, "rp2040", "the firmware")
    const saves = launchRecords(launch)
    const [uf2] = joinImage({ board, firmware, program: program.bytes, link: true, saves })
    const chip = new Chip({
      board,
      bootRom: files.bootRom,
      flash: withUf2(blankFlash(), uf2.bytes),
    })
    chip.onStoreRead = (address) =>
      this.watched.get(address)?.push({ at: chip.now, bytes: 0, lastByteAt: NaN })
    let counted = 0
    chip.onBusByte = () => {
      for (const calls of this.watched.values()) {
        const call = calls.at(-1)
        if (!call) continue
        call.bytes += chip.panel.busBytes - counted
        call.lastByteAt = chip.now
      }
      counted = chip.panel.busBytes
    }
    this.chip = chip
    // The firmware reads all of the program to verify it, before the first byte goes to the panel.
    this.runUntil(() => chip.panel.busBytes > 0)
  }

  /** A list that grows with each call of a function, seen by the fetch of its first instruction. */
  watch(path: RegExp, name: RegExp): Call[] {
    const { debug } = this.program
    const found = debug.functions.filter(
      (candidate) =>
        name.test(candidate.name) &&
        path.test((candidate.location && sourceAt(debug, candidate.location[0])?.path) ?? ""),
    )
    if (found.length !== 1) throw new Error(`${found.length} functions match ${name} in ${path}`)
    const calls: Call[] = []
    this.watched.set(programAddress(CHIPS.rp2040) + found[0].startpc, calls)
    return calls
  }

  runUntil(isDone: () => boolean): void {
    const limit = this.chip.now + BOOT_LIMIT_MS
    while (!isDone()) {
      if (this.chip.now > limit) throw new Error(`the emulated chip got stuck:\n${this.chip.log}`)
      this.chip.run(1)
    }
  }
}
