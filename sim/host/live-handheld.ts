import { toText } from "../../lib/bytes"
import type { Button } from "./controls"
import { isSamePicture } from "./frame"
import { Handheld, type HandheldOptions } from "./handheld"
import { Keypad } from "./keypad"
import { buildId } from "../replays/replay"
import { ReplayRecorder } from "../replays/replay-recorder"

/** A recording starts by dropping presses (src/simulator/recording.ts), so they are kept back longer. */
const SETTLE_MS = 160
/** Ample for a press to have its effect, and for a game to pause and save. */
const RESPONSE_MS = 300
/** Within the still second with which a game starts. */
const REMINDER_MS = 200
const MAX_BACKLOG_MS = 10_000
const BUTTON_OF_INPUT: Button[] = ["up", "right", "down", "left", "pause"]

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
  /** Whether the picture is of a running game that reads which buttons are held. */
  readsHeld = false
  private isPutDown = false
  private isReminderDue = false

  constructor(options: LiveOptions) {
    const [seed] = crypto.getRandomValues(new Int32Array(1))
    super({ ...options, launch: { seed, record: true, ...options.launch } })
    this.recorder = new ReplayRecorder(this, buildId(options.program))
    this.on("recording", (recording) => recording && this.settle())
    this.on("buttons", ({ buttons, down }) => down && buttons[0] !== "away" && this.pickUp())

    // Until the program has started, a press would go unheard.
    this.keypad.holdBack(Infinity)
    if (options.holding) this.hold(options.holding)
    let heldGameDrewAt = NaN
    this.on("message", ({ topic, data }) => {
      if (topic === "brick/drawn" && toText(data) === "held") heldGameDrewAt = this.clock.now
      if (topic !== "brick/unread") return
      const inputs = JSON.parse(toText(data)) as number[]
      this.keypad.putBack(inputs.flatMap((input) => BUTTON_OF_INPUT[input] ?? []))
    })
    let shown = this.frame
    this.on("frame", (frame) => {
      if (!this.hasStarted) {
        this.keypad.holdBack(0)
        if (options.holding) this.release(options.holding)
      }
      this.hasStarted = true
      this.readsHeld = heldGameDrewAt === this.clock.now
      if (this.isPutDown && !isSamePicture(frame, shown)) this.remindOfAbsence()
      shown = frame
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
    this.keypad.tap("away")
    this.catchUp()
  }

  pickUp(): void {
    this.isPutDown = false
  }

  override powerOff(): void {
    super.powerOff()
    this.clock.remove(this.keypad)
  }

  /**
   * A replay starts with no button down, so one that is held is pressed again for the recording.
   * The handheld drops that press, and knows only that the button is down, as a board would.
   */
  private settle(): void {
    this.keypad.pressAgain()
    this.keypad.holdBack(SETTLE_MS)
  }

  /** A game can start with no press of this player's, as when a match's other player is ready. */
  private remindOfAbsence(): void {
    if (this.isReminderDue) return
    this.isReminderDue = true
    this.clock.after(REMINDER_MS, () => {
      this.isReminderDue = false
      if (this.isPutDown) this.keypad.tap("away")
    })
  }
}
