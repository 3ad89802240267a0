import type { LiveHandheld } from "../host/live-handheld"
import type { Button } from "../host/controls"
import type { Key } from "./key-reader"

/** Longer than the gap between a key's repeats at any system's usual rate. */
const HOLD_MS = 120
const HOLDER = "typed"

/** Works a handheld's buttons from a terminal's keys, and holds them as well as the terminal allows. */
export class ButtonInput {
  private held?: { button: Button }

  constructor(private readonly handheld: LiveHandheld) {}

  takeKey(button: Button, { name, action }: Key): void {
    const { keypad, readsHeld } = this.handheld
    if (action === "down" || action === "up") keypad.set(button, action === "down", name)
    else if (action !== "typed") return
    else if (readsHeld && button !== "pause") this.holdBriefly(button)
    else {
      this.release()
      keypad.tap(button)
    }
  }

  /** Most terminals never report a release, so a button is held while its key goes on repeating. */
  private holdBriefly(button: Button): void {
    // A terminal repeats only the latest key, and an opposite one left down would pause the game.
    if (this.held?.button !== button) this.release()
    const press = (this.held = { button })
    this.handheld.keypad.set(button, true, HOLDER)
    this.handheld.clock.after(HOLD_MS, () => this.held === press && this.release())
  }

  private release(): void {
    if (this.held) this.handheld.keypad.set(this.held.button, false, HOLDER)
    this.held = undefined
  }
}
