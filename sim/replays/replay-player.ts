import { toText } from "../../lib/bytes"
import { quote, UserError } from "../../lib/errors"
import { Handheld, type HandheldOptions } from "../host/handheld"
import { type Replay, savesOf } from "./replay"

const BOOT_LIMIT_MS = 10_000

type Firmware = Pick<HandheldOptions, "vm" | "program">

/** Plays a replay on a handheld of its own, so that nobody's saves are touched. */
export class ReplayPlayer {
  readonly handheld: Handheld
  private startedAt?: number
  private left = false
  private played = 0

  constructor(
    readonly replay: Replay,
    { vm, program }: Firmware,
    trace?: boolean,
  ) {
    const saves = savesOf(replay)
    this.handheld = new Handheld({ vm, program, saves, launch: { replay: replay.start, trace } })
    this.handheld.on("recording", (recording) => {
      if (recording) this.startedAt ??= this.handheld.clock.now
      else this.left = true
    })
  }

  /**
   * Refuses a replay that this program cannot start. It is tried on a handheld of its own, so that
   * a file's fault is not reported as the program's.
   */
  static check(replay: Replay, firmware: Firmware, name: string): void {
    const trial = new ReplayPlayer(replay, firmware)
    const { game, sinceBreakMs } = replay.start
    let unfit: string | undefined
    let shown = false
    trial.handheld
      .on("message", ({ topic, data }) => topic === "brick/refused" && (unfit = toText(data)))
      .on("fault", () => (unfit ??= "start"))
      .on("panic", () => (unfit ??= "start"))
      .on("frame", () => (shown = true))
      .clock.run(BOOT_LIMIT_MS + sinceBreakMs, () => shown || unfit !== undefined)
    if (unfit === undefined) return
    throw new UserError(
      `${name} cannot be played: this version of ${quote(game)} does not take its "${unfit}". ` +
        "Choose another file.",
    )
  }

  /** Runs up to the start of the recording. Call it once, after adding listeners to the handheld. */
  cue(): this {
    const { game, sinceBreakMs } = this.replay.start
    let shown = false
    this.handheld.on("frame", () => (shown = true))
    this.handheld.clock.run(
      BOOT_LIMIT_MS + sinceBreakMs,
      () => shown || this.startedAt !== undefined,
    )
    if (this.startedAt === undefined) {
      throw new UserError(
        `this replay is of ${quote(game)}, which is not built in. Add it to devicescript.json.`,
      )
    }
    return this
  }

  get positionMs(): number {
    return this.handheld.clock.now - (this.startedAt ?? 0)
  }

  get ended(): boolean {
    return this.left || this.positionMs >= this.replay.ms
  }

  /** Plays on for `ms`, or to the end. */
  run(ms = Infinity): void {
    const { presses } = this.replay
    const until = Math.min(this.positionMs + ms, this.replay.ms)
    const runTo = (at: number): boolean =>
      !this.handheld.clock.run(at - this.positionMs, () => this.left)
    while (presses[this.played]?.[0] <= until && runTo(presses[this.played][0])) {
      const [, button, edge] = presses[this.played++]
      if (edge === "down") this.handheld.hold(button)
      else this.handheld.release(button)
    }
    runTo(until)
  }
}
