import type { Desk } from "./desk"
import { find } from "../../lib/browser/dom"

// No game plays on while its player is not there.

export function pauseWhenAway(desk: Desk): void {
  document.addEventListener("visibilitychange", () => document.hidden && desk.putDown())
  // The browser keeps for itself the Esc that ends full screen, which the player meant as Pause.
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || desk.putDown())
  for (const leaving of ["blur", "pagehide"]) addEventListener(leaving, () => desk.putDown())
}

/** In another page's frame the keys are that page's until a click, so a game that opens at once waits. */
export function waitForPlayer(desk: Desk): void {
  // A touch does not always bring the focus with it.
  addEventListener("pointerdown", () => focus())
  if (!("start" in document.documentElement.dataset) || document.hasFocus()) return
  const invitation = find("#invitation")
  const setWaiting = (waiting: boolean): void => {
    desk.isWaiting = waiting
    invitation.hidden = !waiting
  }
  setWaiting(true)
  for (const arrival of ["focus", "pointerdown", "keydown"]) {
    addEventListener(arrival, () => setWaiting(false), { once: true })
  }
}
