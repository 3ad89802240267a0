import type { Sleeper } from "./clock"
import type { Handheld } from "./handheld"
import type { Button } from "../jacdac/controls"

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
  private readonly held = new Set<Button>()
  private readonly movedAt = new Map<Button, number>()
  private lastTap?: { button: Button; at: number }
  private closedUntil = 0

  constructor(private readonly handheld: Handheld) {
    handheld.clock.add(this)
  }

  get isIdle(): boolean {
    return !this.queue.length
  }

  set(button: Button, down: boolean): void {
    if (this.held.has(button) === down) return
    if (down) this.held.add(button)
    else this.held.delete(button)
    this.queue.push({ button, down })
    this.schedule()
  }

  tap(button: Button): void {
    this.set(button, true)
    this.set(button, false)
  }

  releaseAll(): void {
    for (const button of this.held) this.set(button, false)
  }

  /** Keeps presses waiting for a while. None is lost. */
  holdBack(ms: number): void {
    this.closedUntil = this.handheld.clock.now + ms
    this.schedule()
  }

  wake(): void {
    const [{ button, down }] = this.queue.splice(0, 1)
    if (down) this.handheld.hold(button)
    else {
      this.lastTap = { button, at: this.movedAt.get(button) ?? 0 }
      this.handheld.release(button)
    }
    this.movedAt.set(button, this.handheld.clock.now)
    this.schedule()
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
