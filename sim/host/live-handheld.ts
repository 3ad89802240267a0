import { toText } from "../bytes"
import type { Button } from "../jacdac/controls"
import { Handheld, type HandheldOptions } from "./handheld"
import { Keypad } from "./keypad"
import { buildId } from "../replays/replay"
import { ReplayRecorder } from "../replays/replay-recorder"

/** A sitting starts by dropping presses (src/simulator/sittings.ts), so they are kept back longer. */
const SETTLE_MS = 160
/** Ample for a press to have its effect, and for a game to pause and save. */
const RESPONSE_MS = 300
const MAX_BACKLOG_MS = 10_000

export interface LiveOptions extends HandheldOptions {
  /** A button to hold from power-on until the first picture. */
  holding?: Button
}

/** A handheld that a person is playing, on the page or in a terminal. */
export class LiveHandheld extends Handheld {
  readonly keypad = new Keypad(this)
  readonly recorder: ReplayRecorder
  /** Whether it has shown its first picture. */
  hasStarted = false
  /** The game whose picture is on the screen; undefined in a menu. */
  playing?: { readsHeld: boolean }
  private isPutDown = false
  private isPausing = false
  private pausedAt = -Infinity

  constructor(options: LiveOptions) {
    const [seed] = crypto.getRandomValues(new Int32Array(1))
    super({ ...options, launch: { seed, record: true, ...options.launch } })
    this.recorder = new ReplayRecorder(this, buildId(options.program))
    this.on("sitting", (sitting) => sitting && this.settle())
    this.on("buttons", ({ buttons, down }) => {
      if (!down) return
      if (this.isPausing && buttons.includes("pause")) this.isPausing = false
      else this.pickUp()
    })

    // Until the program has started, a press would go unheard.
    this.keypad.holdBack(Infinity)
    if (options.holding) this.hold(options.holding)
    let drawn = { at: NaN, readsHeld: false }
    this.on("message", ({ topic, data }) => {
      if (topic === "brick/drawn")
        drawn = { at: this.clock.now, readsHeld: toText(data) === "held" }
    })
    this.on("frame", () => {
      if (!this.hasStarted) {
        this.keypad.holdBack(0)
        if (options.holding) this.release(options.holding)
      }
      this.hasStarted = true
      this.playing = drawn.at === this.clock.now ? drawn : undefined
      // A game can start with no press of this player's, as when a duel's other player is ready.
      if (this.isPutDown && this.clock.now >= this.pausedAt + RESPONSE_MS) this.pauseGame()
    })
  }

  /** Plays at once any presses that are still waiting. */
  catchUp(): void {
    if (this.keypad.isIdle) return
    this.clock.run(MAX_BACKLOG_MS, () => this.keypad.isIdle)
    this.run(RESPONSE_MS)
  }

  /**
   * For when the player looks away: lets go of the buttons, and has a running game pause and save.
   * So does any game that starts before the next press.
   */
  putDown(): void {
    this.keypad.releaseAll()
    // At a breakpoint the focus moves to the editor, which is no reason to pause the game.
    if (this.clock.isStopped) return
    this.catchUp()
    this.isPutDown = true
    this.pauseGame()
    this.catchUp()
  }

  pickUp(): void {
    this.isPutDown = false
  }

  override powerOff(): void {
    super.powerOff()
    this.clock.remove(this.keypad)
  }

  /** A replay starts with no button down, so the sitting that it records must too. */
  private settle(): void {
    this.keypad.letGo()
    this.keypad.holdBack(SETTLE_MS)
  }

  private pauseGame(): void {
    if (!this.playing || this.isPausing) return
    this.isPausing = true
    this.pausedAt = this.clock.now
    this.keypad.tap("pause")
  }
}
