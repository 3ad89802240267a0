import { type Button, BUTTONS } from "../jacdac/controls"
import type { Desk } from "./desk"

/** In the standard mapping: the cross, A to select, B to go back, and Start. */
const PAD_BUTTONS: Record<Button, number[]> = {
  up: [12],
  down: [13],
  left: [14, 1],
  right: [15, 0],
  pause: [9],
}
const STICK_THRESHOLD = 0.5

/** Returns a function to call on every animation frame, since gamepads have no events. */
export function gamepadPoller(desk: Desk): () => void {
  const wasHeld: Set<Button>[] = []
  return () => {
    const held = desk.seats.map(() => new Set<Button>())
    connectedPads().forEach((pad, index) => {
      for (const button of heldOn(pad)) held[index % held.length].add(button)
    })
    held.forEach((buttons, seat) => {
      for (const button of BUTTONS) {
        const down = buttons.has(button)
        if (down !== (wasHeld[seat]?.has(button) ?? false)) desk.move(seat, button, down)
      }
      wasHeld[seat] = buttons
    })
  }
}

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null)
  } catch {
    // A page that is embedded, or not served securely, may not ask.
    return []
  }
}

function heldOn({ buttons, axes: [x = 0, y = 0] }: Gamepad): Button[] {
  const held = BUTTONS.filter((button) => PAD_BUTTONS[button].some((at) => buttons[at]?.pressed))
  // Only the stick's stronger direction counts, or a slanting push would make two moves.
  if (Math.abs(x) > Math.max(STICK_THRESHOLD, Math.abs(y))) held.push(x < 0 ? "left" : "right")
  else if (Math.abs(y) > STICK_THRESHOLD) held.push(y < 0 ? "up" : "down")
  return held
}
