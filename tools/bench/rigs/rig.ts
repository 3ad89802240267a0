import type { Frame } from "../../../sim/host/frame"
import { type Program, sourceAt } from "../../../lib/program"
import type { Button } from "../../../sim/host/controls"

/** What went to the panel from one call of a function to the next. Times are in milliseconds. */
export interface Call {
  at: number
  /** The count of ops as the slice with the call began. */
  opsBefore: number
  bytes: number
  lastByteAt: number
  opsAtLastByte: number
  /** What the glass showed after the last byte. It is kept for calls of `show`, once they are over. */
  picture?: Frame
}

/** What each instruction has cost, by its offset in the image, up to a call's last byte. */
export type Profiler = (until: Call) => ArrayLike<number>

const STUCK_MS = 20_000

/** A board's program that is running, on the VM or the emulated Pico, with a stopwatch on it. */
export abstract class Rig {
  /** The calls of `show`, which sends the panel whatever has changed. */
  readonly frames: Call[]
  /** The moments at which the program heard of a press. */
  readonly presses: Call[]
  /** The moments at which it took one from its queue, to act on it. */
  readonly turns: Call[]
  lastByteAt = 0
  /** By the offset of each function's first instruction. */
  protected readonly watched = new Map<number, Call[]>()

  constructor(readonly program: Program) {
    this.frames = this.watchIfThere(/ui\/screen/, /^show$/)
    this.presses = this.watchIfThere(/ui\/input/, /^buttonDown$/)
    this.turns = this.watchIfThere(/ui\/input/, /^takePress$/)
  }

  abstract get now(): number
  /** Ops since power-on. NaN on the chip, which does not count them. */
  abstract get ops(): number
  abstract get frame(): Frame
  abstract hold(...buttons: Button[]): void
  abstract release(...buttons: Button[]): void
  /** Unless `exactly`, the emulator may hurry through the firmware's idling, by up to 1 ms at a time. */
  abstract run(ms: number, exactly?: boolean): void
  /** Starts a profile, in ops on the VM and in microseconds on the chip. Reading it ends it. */
  abstract startProfile(): Profiler

  /** A list that grows with each call of a function. */
  watch(path: RegExp, name: RegExp): Call[] {
    const found = this.startsOf(path, name)
    if (found.length !== 1) throw new Error(`${found.length} functions match ${name} in ${path}`)
    return this.watchIfThere(path, name)
  }

  runUntil(isDone: () => boolean, stepMs = 1): void {
    const limit = this.now + STUCK_MS
    while (!isDone()) {
      if (this.now > limit) throw new Error(`the handheld is stuck at\n${this.frame.toString()}`)
      this.run(stepMs)
    }
  }

  protected noteCall(calls: Call[], opsBefore: number): void {
    calls.push({ at: this.now, opsBefore, bytes: 0, lastByteAt: NaN, opsAtLastByte: NaN })
  }

  protected noteBytes(count: number, at: number): void {
    this.lastByteAt = at
    for (const calls of this.watched.values()) {
      const call = calls.at(-1)
      if (!call) continue
      call.bytes += count
      call.lastByteAt = at
      call.opsAtLastByte = this.ops
    }
  }

  /** A program that is written the plain way has none of the handheld's functions. */
  private watchIfThere(path: RegExp, name: RegExp): Call[] {
    const [start, ...others] = this.startsOf(path, name)
    if (others.length)
      throw new Error(`${name} is inlined in several places, and cannot be watched`)
    const calls = this.watched.get(start) ?? []
    if (start !== undefined) this.watched.set(start, calls)
    return calls
  }

  private startsOf(path: RegExp, name: RegExp): number[] {
    const { debug } = this.program
    return debug.functions
      .filter(({ name: own }) => name.test(own))
      .filter(({ location }) => path.test((location && sourceAt(debug, location[0])?.path) ?? ""))
      .map(({ startpc }) => startpc)
  }
}
