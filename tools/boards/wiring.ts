import { backlightOf, type Board } from "../../lib/board"
import { moduleOf, supplySenseOf } from "./modules"
import { type Part, pinName, pinUses } from "./pins"

const MODULE_WIDTH = 19

/** A panel's wires differ, so that they can be followed. All are dark enough to carry white text. */
const COLOURS: Record<string, string> = {
  "panel.sck": "#b45309",
  "panel.scl": "#b45309",
  "panel.mosi": "#1d4ed8",
  "panel.sda": "#1d4ed8",
  "panel.cs": "#7e22ce",
  "panel.dc": "#0e7490",
  "panel.reset": "#be185d",
  "panel.light": "#6b7100",
  buttons: "#15803d",
  buzzer: "#7c4a2d",
  cable: "#4338ca",
  battery: "#9f1239",
  spare: "#6b7280",
  power: "#dc2626",
  ground: "#1f2937",
}

/** One wire from a pin of the module. */
export interface Wire {
  /** As it is marked on the module, such as "GP18" or "3V3". */
  pin: string
  part: Part | "ground"
  /** What is at its other end, such as "buzzer +". */
  end: string
  /** The resistor in it, if it has one. */
  ohms?: number
  /** Both of those, in words. */
  wiredTo: string
  colour: string
}

/** Every wire of a board, power and ground first. */
export function wiresOf(board: Board): Wire[] {
  const wire = (pin: string, field: string, part: Wire["part"], end: string): Wire => {
    const ohms = resistorIn(board, field)
    const colour = COLOURS[field] ?? COLOURS[field.split(".")[0]]
    return { pin, part, end, ohms, wiredTo: ohms ? `${end}, through ${ohms} Ω` : end, colour }
  }
  return [
    ...(board.readyMade ? [] : [wire("3V3", "power", "panel", "panel VCC")]),
    wire("GND", "ground", "ground", "ground"),
    ...pinUses(board).map((use) => wire(pinName(board, use.pin), use.field, use.part, use.wiredTo)),
  ]
}

/** A 5110's LEDs, and a buzzer that is a 16 Ω coil, would each draw more than a pin can give. */
function resistorIn({ readyMade, panel }: Board, field: string): number | undefined {
  if (field === "cable") return 220
  const isLoad = field === "buzzer" || (field === "panel.light" && panel.kind === "pcd8544")
  return isLoad && !readyMade ? 330 : undefined
}

/** A pin of a header, and its wire if it has one. */
export interface HeaderPin {
  name: string
  wire?: Wire
}

/** The module's left and right pins, row by row. Every GND is the same, so only the first has a wire. */
export function headerRows(board: Board): [HeaderPin, HeaderPin][] {
  const { left, right } = moduleOf(board)
  const wires = new Map(wiresOf(board).map((wire) => [wire.pin, wire]))
  const take = (pin: number | string): HeaderPin => {
    const name = typeof pin === "number" ? pinName(board, pin) : pin
    const wire = wires.get(name)
    wires.delete(name)
    return { name, wire }
  }
  return left.map((pin, row) => [take(pin), take(right[row])])
}

/** The module seen from above, with what each pin is wired to beside it. */
export function wiringDiagram(board: Board): string {
  const { usbAt } = moduleOf(board)
  const margin = Math.max(...wiresOf(board).map(({ end }) => end.length)) + " ──".length
  const rows = headerRows(board).map(([left, right]) => {
    const inside = ` ${left.name}`.padEnd(MODULE_WIDTH - right.name.length - 1) + `${right.name} `
    const before = left.wire ? `${left.wire.end} ──┤` : "│"
    return before.padStart(margin + 1) + inside + (right.wire ? `├── ${right.wire.end}` : "│")
  })
  const edge = (end: string): string => {
    const middle = usbAt === end ? " USB " : "─────"
    const half = "─".repeat((MODULE_WIDTH - middle.length) / 2)
    return half + middle + half
  }
  const indent = " ".repeat(margin)
  return [`${indent}┌${edge("top")}┐`, ...rows, `${indent}└${edge("bottom")}┘`].join("\n")
}

/** A ready-made board is either a base that a module with headers plugs into, or all one product. */
const plugsIn = (board: Board): boolean => !!board.readyMade && !!moduleOf(board).usbAt

export function partsOf(board: Board): string[] {
  return [moduleOf(board).name + (plugsIn(board) ? ", with headers" : ""), ...board.parts]
}

/** What the diagram does not show, a sentence each. */
export function wiringNotes(board: Board): string[] {
  return [
    ...(board.readyMade ? readyMadeNotes(board) : solderingNotes(board)),
    ...(board.notes ?? []),
    ...batteryNotes(board),
    ...(board.cable === undefined
      ? []
      : [
          "The link cable is optional: pin to pin through 100 to 220 Ω, ground to ground, and no power wire. " +
            "Have it in only while both handhelds are on.",
        ]),
  ]
}

function readyMadeNotes(board: Board): string[] {
  return [
    plugsIn(board)
      ? "The Pico plugs in, and the panel and buttons are already wired."
      : "There is nothing to wire.",
    ...backlightNotes(board),
  ]
}

function* solderingNotes(board: Board): Generator<string> {
  const list = (items: string[]): string => new Intl.ListFormat("en-GB").format(items)
  if (!moduleOf(board).usbAt) yield "The pins are drawn by number: find each on your own module."
  const grounded = ["the panel's GND", "each button's other leg"]
  if (board.buzzer !== undefined) grounded.push("the buzzer's other leg")
  yield `Any GND pin will do for ${list(grounded)}.`
  for (const { part, pin, end, ohms } of wiresOf(board)) {
    if (ohms && part !== "cable") yield `Put ${ohms} Ω between ${pin} and ${end}, to spare the pin.`
  }
  yield* backlightNotes(board)
}

function* backlightNotes(board: Board): Generator<string> {
  const light = backlightOf(board.panel)
  if (!light) return
  const [on, other] = light.isActiveLow ? ["low", "high"] : ["high", "low"]
  yield (
    `The backlight is on when ${pinName(board, light.pin)} is ${on}.` +
    (board.readyMade
      ? ""
      : ` For a module that lights when it is ${other}, set panel.lightIsActiveLow to ${!light.isActiveLow} in the board's file.`)
  )
}

function* batteryNotes(board: Board): Generator<string> {
  if (!board.battery) return
  const { pin, divider, low } = board.battery
  const source = supplySenseOf(board) ? "VSYS, on the module itself" : "the battery"
  yield `${pinName(board, pin)} reads ${source}, divided by ${divider}. At ${low} V the handheld saves and warns.`
}
