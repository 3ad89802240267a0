import type { Button } from "../host/controls"

// A gamepad that the browser has no standard mapping for reports its d-pad as axes.

const [X_AXIS, Y_AXIS, HAT_AXIS] = [6, 7, 9]
/** A hat's axis runs from -1 to 1 through these, clockwise. At rest it reads more than 1. */
const HAT_POSITIONS: Button[][] = [
  ["up"],
  ["up", "right"],
  ["right"],
  ["down", "right"],
  ["down"],
  ["down", "left"],
  ["left"],
  ["up", "left"],
]
const X_POSITIONS: Button[][] = [["left"], [], ["right"]]
const Y_POSITIONS: Button[][] = [["up"], [], ["down"]]
/** How far from a position's value a reading may be. */
const TOLERANCE = 0.05

/** One gamepad's d-pad, whether it is a pair of axes or a hat. */
export class AxesDPad {
  private readonly axes = [
    new SwitchAxis(X_AXIS, X_POSITIONS),
    new SwitchAxis(Y_AXIS, Y_POSITIONS),
    new SwitchAxis(HAT_AXIS, HAT_POSITIONS),
  ]

  held(pad: Gamepad): Button[] {
    return pad.mapping === "standard" ? [] : this.axes.flatMap((axis) => axis.held(pad))
  }
}

/**
 * An axis that jumps between evenly spaced positions. Other gamepads have a trigger or a throttle
 * in its place, which must not steer: those rest at -1, and pass between the positions.
 */
class SwitchAxis {
  private hasLeftMinimum = false
  private isAnalogue = false

  constructor(
    private readonly index: number,
    private readonly positions: Button[][],
  ) {}

  held({ axes }: Gamepad): Button[] {
    const value = axes[this.index] ?? 0
    const spacing = 2 / (this.positions.length - 1)
    const position = Math.round((value + 1) / spacing)
    this.hasLeftMinimum ||= position > 0
    // A hat can also read 0, until it is first touched.
    if (Math.abs(value) < TOLERANCE || position >= this.positions.length) return []
    this.isAnalogue ||= Math.abs(position * spacing - 1 - value) > TOLERANCE
    return this.hasLeftMinimum && !this.isAnalogue ? (this.positions[position] ?? []) : []
  }
}
