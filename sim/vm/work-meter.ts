import type { Vm } from "./vm"

/** What tools/bench/game/work-meter.ts adds to the VM. */
interface WorkExports {
  /** Cycles of all the ops that count. */
  cycles: WebAssembly.Global
  /** Cycles since the present op began. */
  pending: WebAssembly.Global
  /** The address of a byte for each offset in the image: 1 if the op there counts, or else 0. */
  counted: WebAssembly.Global
  /** The address of a word for each offset: the cycles of the op there. */
  costs: WebAssembly.Global
}

/** Where some code starts and ends in the image. */
export type CodeRange = [start: number, end: number]

const CYCLES_A_MS = 125_000
/** Code is within the first 64 KB of an image. */
const OFFSETS = 2 ** 16

/** A turn of the Pico firmware's main loop, which comes between any two slices. */
export const TURN_MS = 0.06

/** How long a Pico would take for what a VM runs. */
export class WorkMeter {
  /** Cycles by offset in the image, for whoever reads them to clear. */
  readonly costs: Uint32Array
  private readonly exports: WorkExports

  /** A board would not run the code in `skipped`. */
  constructor(vm: Vm, skipped: CodeRange[]) {
    const exports = (this.exports = vm.exports as unknown as WorkExports)
    const counted = (exports.counted.value = vm.exports.malloc(OFFSETS))
    vm.memory.fill(1, counted, counted + OFFSETS)
    for (const [start, end] of skipped) vm.memory.fill(0, counted + start, counted + end)
    const costs = (exports.costs.value = vm.exports.malloc(4 * OFFSETS))
    this.costs = new Uint32Array(vm.memory.buffer, costs, OFFSETS).fill(0)
  }

  get ms(): number {
    return Number(this.exports.cycles.value) / CYCLES_A_MS
  }

  /** What the desktop does between slices is not what a chip does. */
  startSlice(): void {
    this.exports.pending.value = 0
  }
}
