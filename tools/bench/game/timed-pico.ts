import type { PanelDescription } from "../../../lib/board"
import type { Program } from "../../../lib/program"
import type { Sleeper } from "../../../sim/host/clock"
import { BoardHandheld, type BoardHandheldOptions } from "../../../sim/panels/board-handheld"
import { TURN_MS, WorkMeter } from "../../../sim/vm/work-meter"
import { byteMs, COLOUR_MS, PIN_MS } from "../bus-time"
import { riggingOf } from "../profile"
import { loadWorkMeteredVm } from "./work-meter"

/**
 * A board on the VM whose work and bytes take as long as on a Pico. The program's own loop then waits,
 * falls behind and skips drawings as it would there.
 */
export class TimedPico extends BoardHandheld {
  private readonly meter: WorkMeter
  private readonly loop: Sleeper
  private busMs = 0
  private busyAtTurn = 0

  constructor(options: Omit<BoardHandheldOptions, "vm" | "program">, program: Program) {
    super({ ...options, vm: loadWorkMeteredVm(), program: program.bytes })
    const { clock, vm } = this
    this.meter = new WorkMeter(vm, riggingOf(program.debug))
    this.busyAtTurn = this.busyMs
    vm.sliceMs = () => this.busyMs - this.busyAtTurn
    this.loop = { wakeAt: clock.now, wake: () => this.turn() }
    clock.remove(vm)
    clock.add(this.loop)
    this.timeBus(options.panel)
  }

  /** For how long the program has been running or sending. */
  get busyMs(): number {
    return this.meter.ms + this.busMs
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
    meter.startSlice()
    vm.wake()
    const hasRun = this.busyMs > this.busyAtTurn
    if (hasRun) this.busMs += TURN_MS
    if (hasRun || vm.wakeAt <= clock.now) loop.wakeAt = clock.now + vm.sliceMs()
    else loop.wakeAt = Math.floor(clock.now) + 1
    this.busyAtTurn = this.busyMs
  }
}
