import type { Simulator } from "./simulator"
import { find } from "../../lib/browser/dom"

// A game pauses whenever its player cannot be looking at it.

export function pauseWhenAway(simulator: Simulator): void {
  document.addEventListener("visibilitychange", () => document.hidden && simulator.pauseGames())
  // The browser keeps for itself the Esc that ends full screen, which the player meant as Pause.
  document.addEventListener(
    "fullscreenchange",
    () => document.fullscreenElement || simulator.pauseGames(),
  )
  addEventListener("blur", () => simulator.loseFocus())
  addEventListener("pagehide", () => simulator.pauseGames())
}

/** An iframe gets no keys until it is clicked, so a game that opens at power-on waits for that click. */
export function waitForPlayer(simulator: Simulator): void {
  // A touch does not always bring the focus with it.
  addEventListener("pointerdown", () => focus())
  if (!("start" in document.documentElement.dataset) || document.hasFocus()) return
  const clickToPlay = find("#click-to-play")
  const setWaiting = (waiting: boolean): void => {
    simulator.isWaiting = waiting
    clickToPlay.hidden = !waiting
  }
  setWaiting(true)
  for (const arrival of ["focus", "pointerdown", "keydown"]) {
    addEventListener(arrival, () => setWaiting(false), { once: true })
  }
}
