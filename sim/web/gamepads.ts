import { type Button, BUTTONS } from "../host/controls"
import { AxesDPad } from "./d-pad"
import type { Simulator } from "./simulator"

/** In the standard mapping: the d-pad, A to select, B to go back, and Start. */
const PAD_BUTTONS: Partial<Record<Button, number[]>> = {
  up: [12],
  down: [13],
  left: [14, 1],
  right: [15, 0],
  pause: [9],
}
const STICK_THRESHOLD = 0.5
/** The direction that is held counts this much more, so that a trembling stick does not flicker. */
const STICKINESS = 1.3

/** Returns a function to call on every animation frame, since gamepads have no events. */
export function gamepadPoller(simulator: Simulator): () => void {
  const wasHeld: Set<Button>[] = []
  const dPads = new Map<string, AxesDPad>()
  function dPadOf({ index, id }: Gamepad): AxesDPad {
    const dPad = dPads.get(`${index} ${id}`) ?? new AxesDPad()
    dPads.set(`${index} ${id}`, dPad)
    return dPad
  }
  return () => {
    const held = simulator.handhelds.map(() => new Set<Button>())
    connectedPads().forEach((pad, index) => {
      const player = index % held.length
      const buttons = [...heldOn(pad, wasHeld[player]), ...dPadOf(pad).held(pad)]
      for (const button of buttons) held[player].add(button)
    })
    held.forEach((buttons, player) => {
      for (const button of BUTTONS) {
        const down = buttons.has(button)
        if (down !== (wasHeld[player]?.has(button) ?? false))
          simulator.move(player, button, down, "gamepad")
      }
      wasHeld[player] = buttons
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

function heldOn({ buttons, axes: [x = 0, y = 0] }: Gamepad, before?: Set<Button>): Button[] {
  const held = BUTTONS.filter((button) => PAD_BUTTONS[button]?.some((at) => buttons[at]?.pressed))
  const push = (button: Button, axis: number): { button: Button; force: number } => ({
    button,
    force: Math.abs(axis) * (before?.has(button) ? STICKINESS : 1),
  })
  // Only the stick's stronger direction counts, or a slanting push would make two moves.
  const [stronger] = [push(y < 0 ? "up" : "down", y), push(x < 0 ? "left" : "right", x)].sort(
    (a, b) => b.force - a.force,
  )
  return stronger.force > STICK_THRESHOLD ? [...held, stronger.button] : held
}
