import type { PanelDescription } from "../../../lib/board"
import type { Program } from "../../../lib/program"
import type { Sleeper } from "../../../sim/host/clock"
import { BoardHandheld, type BoardHandheldOptions } from "../../../sim/panels/board-handheld"
import { byteMs } from "../bus-time"
import { riggingOf } from "../profile"
import { loadWorkMeteredVm, type WorkExports } from "./work-meter"

const CYCLES_A_MS = 125_000
/** Code is within the first 64 KB of an image. */
const OFFSETS = 2 ** 16
// From profiles of the emulated Pico's firmware.
/** A turn of its main loop, which comes between any two slices and after each SPI transfer. */
const TURN_MS = 0.06
/** Setting a pin. */
const PIN_MS = 0.015
/** For each byte of an image, turning its pixels into colours while the bus waits. */
const COLOUR_MS = 0.00008

/**
 * A board on the VM whose work and bytes take as long as on a Pico. The program's own loop then waits,
 * falls behind and skips drawings as it would there.
 */
export class TimedPico extends BoardHandheld {
  private readonly meter: WorkExports
  private readonly loop: Sleeper
  private busMs = 0
  private busyAtTurn = 0

  constructor(options: Omit<BoardHandheldOptions, "vm" | "program">, program: Program) {
    super({ ...options, vm: loadWorkMeteredVm(), program: program.bytes })
    const { clock, vm } = this
    this.meter = vm.exports as unknown as WorkExports
    this.countAllButRigging(program)
    this.busyAtTurn = this.busyMs
    vm.sliceMs = () => this.busyMs - this.busyAtTurn
    this.loop = { wakeAt: clock.now, wake: () => this.turn() }
    clock.remove(vm)
    clock.add(this.loop)
    this.timeBus(options.panel)
  }

  /** For how long the program has been running or sending. */
  get busyMs(): number {
    return Number(this.meter.cycles.value) / CYCLES_A_MS + this.busMs
  }

  private timeBus(panel: PanelDescription): void {
    let counted = 0
    this.on("message", ({ topic }) => {
      const [, kind] = topic.split("/")
      const bytes = this.busBytes - counted
      counted = this.busBytes
      this.busMs += bytes * byteMs(panel)
      if (kind === "configure") this.skipSpiWaits()
      if (kind === "pin") this.busMs += PIN_MS
      if (kind === "spi" || kind === "image") this.busMs += TURN_MS
      if (kind === "image") this.busMs += bytes * COLOUR_MS
    })
  }

  /** The firmware never sleeps, but nothing falls due before the next millisecond. */
  private turn(): void {
    const { clock, vm, meter, loop } = this
    // What the desktop does between slices is not what a chip does.
    meter.pending.value = 0
    vm.wake()
    const hasRun = this.busyMs > this.busyAtTurn
    if (hasRun) this.busMs += TURN_MS
    if (hasRun || vm.wakeAt <= clock.now) loop.wakeAt = clock.now + vm.sliceMs()
    else loop.wakeAt = Math.floor(clock.now) + 1
    this.busyAtTurn = this.busyMs
  }

  private countAllButRigging({ debug }: Program): void {
    const { vm, meter } = this
    const table = (meter.counted.value = vm.exports.malloc(OFFSETS))
    vm.memory.fill(1, table, table + OFFSETS)
    for (const [start, end] of riggingOf(debug)) vm.memory.fill(0, table + start, table + end)
  }
}
