import type { LiveHandheld } from "../host/live-handheld"
import type { Button } from "../host/controls"
import type { Key } from "./key-reader"

/** Longer than the gap between a key's repeats at any system's usual rate. */
const LINGER_MS = 120
const TYPIST = "typed"

/** Works a handheld's buttons from a terminal's keys, and holds them as well as the terminal allows. */
export class Fingers {
  private lingering?: { button: Button }

  constructor(private readonly handheld: LiveHandheld) {}

  take(button: Button, { name, action }: Key): void {
    const { keypad, readsHeld } = this.handheld
    if (action === "down" || action === "up") keypad.set(button, action === "down", name)
    else if (action !== "typed") return
    else if (readsHeld && button !== "pause") this.linger(button)
    else {
      this.lift()
      keypad.tap(button)
    }
  }

  /** With no word of a release, a button is held for as long as its key goes on repeating. */
  private linger(button: Button): void {
    // A terminal repeats only the latest key, and an opposite one left down would pause the game.
    if (this.lingering?.button !== button) this.lift()
    const press = (this.lingering = { button })
    this.handheld.keypad.set(button, true, TYPIST)
    this.handheld.clock.after(LINGER_MS, () => this.lingering === press && this.lift())
  }

  private lift(): void {
    if (this.lingering) this.handheld.keypad.set(this.lingering.button, false, TYPIST)
    this.lingering = undefined
  }
}
