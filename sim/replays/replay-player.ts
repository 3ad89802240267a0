import { fromHex } from "../bytes"
import { quote, UserError } from "../errors"
import { Handheld, type HandheldOptions } from "../host/handheld"
import type { Replay } from "./replay"

const BOOT_LIMIT_MS = 10_000

/** Plays a replay on a handheld of its own, so that nobody's saves are touched. */
export class ReplayPlayer {
  readonly handheld: Handheld
  private startedAt?: number
  private left = false
  private played = 0

  constructor(
    private readonly replay: Replay,
    { vm, program }: Pick<HandheldOptions, "vm" | "program">,
    trace?: boolean,
  ) {
    const saves = new Map(Object.entries(replay.records).map(([key, hex]) => [key, fromHex(hex)]))
    this.handheld = new Handheld({ vm, program, saves, launch: { sitting: replay.start, trace } })
    this.handheld.on("sitting", (sitting) => {
      if (sitting) this.startedAt ??= this.handheld.clock.now
      else this.left = true
    })
  }

  /** Runs up to the start of the sitting. Call it once, after adding listeners to the handheld. */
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
