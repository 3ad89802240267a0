import type { Sleeper } from "./clock"
import type { Handheld } from "./handheld"
import type { Button } from "./controls"

/** Longer than the chatter that the handheld ignores, and short enough for a key's auto-repeat. */
const EDGE_MS = 15
/** Longer than the window in which opposite buttons make the pause pair. */
const TAP_MS = 60

/**
 * Passes a person's presses to a handheld, in order. Terminals and assistive tools deliver taps
 * with no time between them, so these are spread out until each counts as a press of its own.
 */
export class Keypad implements Sleeper {
  wakeAt = Infinity
  private readonly queue: { button: Button; down: boolean }[] = []
  /** The keys, fingers and gamepads that are on each button. */
  private readonly holders = new Map<Button, Set<string>>()
  /** What the handheld has been told is down, which lags behind the holders. */
  private readonly passedOn = new Set<Button>()
  private readonly movedAt = new Map<Button, number>()
  private lastTap?: { button: Button; at: number }
  private closedUntil = 0

  constructor(private readonly handheld: Handheld) {
    handheld.clock.add(this)
  }

  get isIdle(): boolean {
    return !this.queue.length
  }

  isHeld(button: Button): boolean {
    return !!this.holders.get(button)?.size
  }

  /** Each holder's press counts, and the button stays down until the last of them lets go. */
  set(button: Button, down: boolean, holder = ""): void {
    const holders = this.holders.get(button) ?? new Set()
    this.holders.set(button, holders)
    if (holders.has(holder) === down) return
    if (down) holders.add(holder)
    else holders.delete(holder)
    if (holders.size === 0 || (down && holders.size > 1)) this.queue.push({ button, down: false })
    if (down) this.queue.push({ button, down })
    this.schedule()
  }

  tap(button: Button): void {
    for (const down of [true, false]) this.set(button, down, "tap")
  }

  /** Taps buttons again, ahead of any that are waiting. */
  putBack(buttons: Button[]): void {
    const taps = buttons.flatMap((button) => [true, false].map((down) => ({ button, down })))
    this.queue.unshift(...taps)
    this.schedule()
  }

  releaseAll(): void {
    for (const [button, holders] of this.holders) {
      for (const holder of holders) this.set(button, false, holder)
    }
  }

  /** Lets go at once of what the handheld has seen go down, and presses again what is still held. */
  pressAgain(): void {
    const wereDown = [...this.passedOn]
    for (const button of wereDown) this.pass(button, false)
    this.schedule()
    this.handheld.clock.after(EDGE_MS, () => {
      const hasMoved = (button: Button): boolean =>
        this.queue.some((edge) => edge.button === button)
      for (const button of wereDown) if (!hasMoved(button)) this.pass(button, true)
    })
  }

  /** Keeps presses waiting for a while. None is lost. */
  holdBack(ms: number): void {
    this.closedUntil = this.handheld.clock.now + ms
    this.schedule()
  }

  wake(): void {
    const [{ button, down }] = this.queue.splice(0, 1)
    if (down !== this.passedOn.has(button)) this.pass(button, down)
    this.schedule()
  }

  private pass(button: Button, down: boolean): void {
    if (down) {
      this.passedOn.add(button)
      this.handheld.hold(button)
    } else {
      this.passedOn.delete(button)
      this.lastTap = { button, at: this.movedAt.get(button) ?? 0 }
      this.handheld.release(button)
    }
    this.movedAt.set(button, this.handheld.clock.now)
  }

  private schedule(): void {
    this.wakeAt = Infinity
    if (!this.queue.length) return
    const { button, down } = this.queue[0]
    const other = down && this.lastTap?.button !== button ? this.lastTap : undefined
    this.wakeAt = Math.max(
      this.closedUntil,
      (this.movedAt.get(button) ?? 0) + EDGE_MS,
      (other?.at ?? 0) + TAP_MS,
    )
  }
}
