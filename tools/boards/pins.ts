import { backlightOf, type BoardDescription } from "../../lib/board"
import { moduleOf, supplySenseOf } from "./modules"

/** What is at the far end of a wire. */
export type Part = "panel" | "button" | "buzzer" | "cable" | "battery" | "nothing"

export interface PinUse {
  pin: number
  /** Where the board's file names it, such as "panel.sck". */
  field: string
  part: Part
  /** What it is wired to. */
  wiredTo: string
}

/** Each panel pin's marking on the common modules. */
const MARKINGS = {
  pcd8544: { sck: "CLK", mosi: "DIN", cs: "CE", dc: "DC", reset: "RST", light: "LIGHT" },
  st7789: { sck: "SCK", mosi: "MOSI", cs: "CS", dc: "DC", reset: "RST", light: "BL" },
  oled: { sda: "SDA", scl: "SCL" },
  "oled-spi": { sck: "SCK", mosi: "SDA", cs: "CS", dc: "DC", reset: "RES" },
}

/** Every pin that a board names on the headers. */
export function pinUses(board: BoardDescription): PinUse[] {
  const uses: PinUse[] = []
  const add = (pin: unknown, field: string, part: Part, wiredTo: string): void => {
    if (typeof pin === "number") uses.push({ pin, field, part, wiredTo })
  }
  const panel: Record<string, unknown> = board.panel
  for (const [name, marking] of Object.entries(MARKINGS[board.panel.kind])) {
    add(panel[name], `panel.${name}`, "panel", `panel ${marking}`)
  }
  const { pause = [], ...directions } = board.buttons
  for (const [name, pin] of Object.entries(directions)) {
    add(pin, `buttons.${name}`, "button", `${name} button`)
  }
  for (const pin of pause) add(pin, "buttons.pause", "button", "pause button")
  add(board.buzzer, "buzzer", "buzzer", "buzzer +")
  add(board.cable, "cable", "cable", "link cable")
  if (!supplySenseOf(board)) add(board.battery?.pin, "battery.pin", "battery", "battery divider")
  add(board.spare, "spare", "nothing", "(leave free)")
  return uses
}

export function pinName(board: BoardDescription, pin: number): string {
  return moduleOf(board).pinPrefix + pin
}

/** The pins that the program itself sets or reads, which the firmware must be told of. */
export function drivenPins(board: BoardDescription): number[] {
  const { panel, battery } = board
  const ofPanel = panel.kind === "oled" ? [] : [panel.cs, panel.dc, panel.reset]
  return [...ofPanel, backlightOf(panel)?.pin, battery?.pin, supplySenseOf(board)?.enable].filter(
    (pin) => pin !== undefined,
  )
}
