import { printable, UserError } from "../../../lib/errors"
import type { Frame } from "../../../sim/host/frame"
import { type Program, withSourceLines } from "../../../lib/program"
import type { Button } from "../../../sim/host/controls"
import type { BoardHandheld } from "../../../sim/panels/board-handheld"
import { Esp32Handheld } from "../../../sim/panels/esp32-handheld"
import { startProfile } from "../../../sim/vm/meters"
import { type Call, type Profiler, Rig } from "./rig"

/** A board on the desktop's VM. A call is seen in the count of the function's first instruction. */
export class VmRig extends Rig {
  /** How often each instruction has run, by its offset in the image. */
  readonly counts: Uint32Array
  private readonly countsSeen = new Map<number, number>()
  /** The count of ops as the present slice began. */
  opsAtYield = 0
  private countsAtLastByte?: Map<Call | undefined, Uint32Array>

  constructor(
    readonly handheld: BoardHandheld,
    program: Program,
  ) {
    super(program)
    this.counts = startProfile(handheld.vm)
    let counted = 0
    handheld.on("message", () => {
      if (handheld.busBytes === counted) return
      this.findCalls()
      const at = handheld instanceof Esp32Handheld ? handheld.shownAt : this.now
      this.noteBytes(handheld.busBytes - counted, at)
      this.countsAtLastByte?.set(this.frames.at(-1), this.counts.slice())
      counted = handheld.busBytes
    })
    handheld.on("yielded", () => {
      this.findCalls()
      this.opsAtYield = this.ops
      const last = this.frames.findLast(({ bytes }) => bytes)
      if (last) last.picture = this.frame
    })
    for (const event of ["panic", "fault"] as const) {
      handheld.on(event, (log) => {
        throw new UserError(
          `the program went wrong:\n${printable(withSourceLines(log, program.debug))}`,
        )
      })
    }
  }

  get now(): number {
    return this.handheld.clock.now
  }

  get ops(): number {
    return this.handheld.ops
  }

  get frame(): Frame {
    return this.handheld.frame
  }

  hold(...buttons: Button[]): void {
    this.handheld.hold(...buttons)
  }

  release(...buttons: Button[]): void {
    this.handheld.release(...buttons)
  }

  /** The VM's timers keep whole milliseconds. */
  run(ms: number): void {
    this.handheld.run(Math.round(ms))
  }

  override watch(path: RegExp, name: RegExp): Call[] {
    const calls = super.watch(path, name)
    for (const start of this.watched.keys()) this.countsSeen.set(start, this.counts[start])
    return calls
  }

  startProfile(): Profiler {
    const before = this.counts.slice()
    const byFrame = (this.countsAtLastByte = new Map<Call | undefined, Uint32Array>())
    return (until) => {
      this.countsAtLastByte = undefined
      return (byFrame.get(until) ?? before).map((count, offset) => count - before[offset])
    }
  }

  private findCalls(): void {
    for (const [start, calls] of this.watched) {
      for (let seen = this.countsSeen.get(start) ?? 0; seen < this.counts[start]; seen++) {
        this.noteCall(calls, this.opsAtYield)
      }
      this.countsSeen.set(start, this.counts[start])
    }
  }
}
