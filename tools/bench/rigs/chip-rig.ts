import type { Board } from "../../../lib/board"
import { Chip } from "../../../sim/chip/chip"
import { blankFlash, withUf2 } from "../../../sim/chip/flash-memory"
import type { Frame } from "../../../sim/host/frame"
import { codeSize, type Program } from "../../../lib/program"
import type { Button } from "../../../sim/host/controls"
import type { Saves } from "../../../lib/saves/flash-store"
import type { OledModule } from "../../../sim/panels/wired-panel"
import { CHIPS } from "../../flash/chips"
import { parseFirmware } from "../../flash/firmware"
import { joinImage } from "../../flash/image"
import { programAddress } from "../../flash/store"
import type { ChipFiles } from "../chip"
import { type Profiler, Rig } from "./rig"

const PROGRAM_AT = programAddress(CHIPS.rp2040)

/** An emulated Pico. A call is seen by the fetch of the function's first instruction from flash. */
export class ChipRig extends Rig {
  readonly ops = NaN
  private readonly chip: Chip
  private fetches?: { at: number; offset: number }[]

  constructor(files: ChipFiles, board: Board, program: Program, saves?: Saves, oled?: OledModule) {
    super(program)
    const firmware = parseFirmware(files.firmware, "rp2040", "the firmware")
    const [uf2] = joinImage({ board, firmware, program: program.bytes, link: true, saves })
    const flash = withUf2(blankFlash(), uf2.bytes)
    const chip = (this.chip = new Chip({ board, bootRom: files.bootRom, flash, oled }))
    // The firmware reads all of the program to verify it, before the first byte goes to the panel.
    this.runUntil(() => chip.panel.busBytes > 0)

    let counted = chip.panel.busBytes
    chip.onStoreRead = (address) => this.noteFetch(address - PROGRAM_AT)
    chip.onBusByte = () => {
      this.noteBytes(chip.panel.busBytes - counted, chip.now)
      counted = chip.panel.busBytes
    }
  }

  get now(): number {
    return this.chip.now
  }

  get frame(): Frame {
    return this.chip.frame
  }

  hold(...buttons: Button[]): void {
    this.chip.hold(...buttons)
  }

  release(...buttons: Button[]): void {
    this.chip.release(...buttons)
  }

  run(ms: number, exactly = false): void {
    this.chip.skipsIdleTurns = !exactly
    this.chip.run(ms)
  }

  /** An instruction is charged with all the time until the next: its natives, and any wait. */
  startProfile(): Profiler {
    const fetches: { at: number; offset: number }[] = (this.fetches = [])
    return ({ lastByteAt }) => {
      this.fetches = undefined
      const costs = new Float64Array(codeSize(this.program.bytes))
      const code = fetches.filter(({ at, offset }) => at < lastByteAt && offset in costs)
      code.forEach(({ at, offset }, index) => {
        costs[offset] += 1000 * ((code[index + 1]?.at ?? lastByteAt) - at)
      })
      return costs
    }
  }

  private noteFetch(offset: number): void {
    this.fetches?.push({ at: this.now, offset })
    const calls = this.watched.get(offset)
    if (!calls) return
    const last = calls.at(-1)
    if (calls === this.frames && last?.bytes) last.picture = this.frame
    this.noteCall(calls, NaN)
  }
}
