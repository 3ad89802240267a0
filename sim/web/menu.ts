import type { Simulator } from "./simulator"
import { find } from "../../lib/browser/dom"
import { resetZoom } from "./zoom"

/** The tools, where they have no room beside the handheld and slide over it. */
export class Menu {
  private isOpen = false
  private readonly button = find("#menu")

  constructor(private readonly simulator: Simulator) {
    this.button.onclick = () => this.show(!this.isOpen)
    find("#desk").onclick = () => this.show(false)
    // In a window that has grown, the tools cover nothing and there is no button to close them.
    addEventListener("resize", () => this.button.offsetParent || this.show(false))
    addEventListener("keydown", (event) => this.closeOnEscape(event), { capture: true })
  }

  show(open: boolean): void {
    if (open === this.isOpen) return
    this.isOpen = open
    this.button.setAttribute("aria-expanded", String(open))
    this.simulator.cover(this.button, open)
    if (!open) resetZoom()
  }

  private closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !this.isOpen) return
    // Or the same press would go on to the handheld, or end a replay.
    event.stopImmediatePropagation()
    if (!event.repeat && !document.querySelector("dialog[open]")) this.show(false)
  }
}
