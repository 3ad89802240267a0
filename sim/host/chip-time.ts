import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { type CodeRange, TURN_MS, WorkMeter } from "../vm/work-meter"
import type { Frame } from "./frame"
import type { Handheld } from "./handheld"

/** How long a board is busy with sending its panel a picture. */
export interface PanelTime {
  /** For any change at all, and for each quarter of the screen that has changed. */
  anyMs: number
  stripMs: number
}

/** src/ui/screen.ts looks for changes in so many strips. */
const STRIPS = 4
const STRIP_BYTES = (SCREEN_WIDTH * SCREEN_HEIGHT) / 8 / STRIPS

/** Works out how long a board would be busy with what the simulator's program does. */
export class ChipTime {
  /** Whether the handheld is held back to that speed. Its own loop then falls behind as a board's would. */
  holdsBack = false
  readonly meter: WorkMeter
  private otherMs = 0
  private freeAt = 0

  /** `skipped` is the code that only the simulator has. */
  constructor(handheld: Handheld, panel: PanelTime, skipped: CodeRange[]) {
    this.meter = new WorkMeter(handheld.vm, skipped)
    let shown = handheld.frame
    handheld.on("frame", (frame) => {
      this.otherMs += panel.anyMs + panel.stripMs * changedStrips(shown, frame)
      shown = frame
    })
    this.timeSlices(handheld)
  }

  /** For how long a board would have been running or sending. */
  get busyMs(): number {
    return this.meter.ms + this.otherMs
  }

  private timeSlices({ vm, clock }: Handheld): void {
    const wake = vm.wake.bind(vm)
    vm.wake = (): void => {
      // Presses are recorded in whole milliseconds, so the clock keeps to those and the VM runs ahead.
      if (clock.now < Math.floor(this.freeAt)) return void (vm.wakeAt = Math.floor(this.freeAt))
      const [start, before] = [Math.max(clock.now, this.freeAt), this.busyMs]
      vm.sliceMs = () => start - clock.now
      this.meter.startSlice()
      wake()
      if (this.busyMs > before) this.otherMs += TURN_MS
      this.freeAt = start + (this.holdsBack ? this.busyMs - before : 0)
    }
  }
}

function changedStrips(before: Frame, after: Frame): number {
  const strips = new Set<number>()
  after.bytes.forEach(
    (byte, at) => byte !== before.bytes[at] && strips.add(Math.floor(at / STRIP_BYTES)),
  )
  return strips.size
}
