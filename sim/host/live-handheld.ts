import { Handheld, type HandheldOptions } from "./handheld"
import { Keypad } from "./keypad"
import { buildId } from "../replays/replay"
import { ReplayRecorder } from "../replays/replay-recorder"

/** A sitting starts by dropping presses (src/simulator/sittings.ts), so they are kept back longer. */
const SETTLE_MS = 160
/** Ample for a press to have its effect, and for a game to pause and save. */
const RESPONSE_MS = 300
const MAX_BACKLOG_MS = 10_000

/** A handheld that a person is playing, on the page or in a terminal. */
export class LiveHandheld extends Handheld {
  readonly keypad = new Keypad(this)
  readonly recorder: ReplayRecorder
  private inGame = false

  constructor(options: HandheldOptions) {
    const [seed] = crypto.getRandomValues(new Int32Array(1))
    super({ ...options, launch: { seed, record: true, ...options.launch } })
    this.recorder = new ReplayRecorder(this, buildId(options.program))
    this.on("sitting", (sitting) => sitting && this.keypad.holdBack(SETTLE_MS))

    // Until the program has started, a press would go unheard.
    this.keypad.holdBack(Infinity)
    let started = false
    let drawnAt = NaN
    this.on("message", ({ topic }) => topic === "brick/drawn" && (drawnAt = this.clock.now))
    this.on("frame", () => {
      if (!started) this.keypad.holdBack(0)
      started = true
      this.inGame = drawnAt === this.clock.now
    })
  }

  /** Plays at once any presses that are still waiting. */
  catchUp(): void {
    if (this.keypad.isIdle) return
    this.clock.run(MAX_BACKLOG_MS, () => this.keypad.isIdle)
    this.run(RESPONSE_MS)
  }

  /** For when the player looks away: lets go of the buttons, and has a running game pause and save. */
  putDown(): void {
    this.keypad.releaseAll()
    this.catchUp()
    if (!this.inGame) return
    this.keypad.tap("pause")
    this.catchUp()
  }

  override powerOff(): void {
    super.powerOff()
    this.clock.remove(this.keypad)
  }
}
