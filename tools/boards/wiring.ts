import type { Board } from "../../sim/boards/board"
import { moduleOf } from "./modules"
import { pinName, pinUses } from "./pins"

const MODULE_WIDTH = 19

/** The module seen from above, with what each pin is wired to beside it. */
export function wiringDiagram(board: Board): string {
  const { left, right, usbAt } = moduleOf(board)
  const wires = new Map<number | string, string>(
    pinUses(board).map(({ pin, wiredTo }) => [pin, wiredTo]),
  )
  if (!board.readyMade) wires.set("3V3", "panel VCC")
  wires.set("GND", "ground")
  const label = (pin: number | string): string =>
    typeof pin === "number" ? pinName(board, pin) : pin
  // Every GND is the same, so only the first is drawn.
  const takeWire = (pin: number | string): string | undefined => {
    const wire = wires.get(pin)
    wires.delete(pin)
    return wire
  }

  const margin = Math.max(...[...wires.values()].map((wire) => wire.length)) + " ──".length
  const rows = left.map((pin, row) => {
    const [toLeft, toRight] = [takeWire(pin), takeWire(right[row])]
    const inside =
      ` ${label(pin)}`.padEnd(MODULE_WIDTH - label(right[row]).length - 1) + `${label(right[row])} `
    const before = toLeft ? `${toLeft} ──┤` : "│"
    return before.padStart(margin + 1) + inside + (toRight ? `├── ${toRight}` : "│")
  })
  const edge = (end: string): string => {
    const middle = usbAt === end ? " USB " : "─────"
    const half = "─".repeat((MODULE_WIDTH - middle.length) / 2)
    return half + middle + half
  }
  const indent = " ".repeat(margin)
  return [`${indent}┌${edge("top")}┐`, ...rows, `${indent}└${edge("bottom")}┘`].join("\n")
}

export function partsOf(board: Board): string[] {
  return [moduleOf(board).name + (board.readyMade ? ", with headers" : ""), ...board.parts]
}

/** What the diagram does not show, a sentence each. */
export function wiringNotes(board: Board): string[] {
  const grounded = ["the panel's GND", "each button's other leg"]
  if (board.buzzer !== undefined) grounded.push("the buzzer's other leg")
  return [
    board.readyMade
      ? "The Pico plugs in, and the panel and buttons are already wired."
      : `Any GND pin will do for ${new Intl.ListFormat("en-GB").format(grounded)}.`,
    ...(board.notes ?? []),
    ...(board.cable === undefined
      ? []
      : [
          "The link cable is optional: pin to pin through 100 to 220 Ω, ground to ground, and no power wire.",
        ]),
  ]
}
