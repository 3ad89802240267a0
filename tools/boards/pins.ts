import type { BoardDescription } from "../../sim/boards/board"
import { moduleOf } from "./modules"

export interface PinUse {
  pin: number
  /** Where the board's file names it, such as "panel.sck". */
  field: string
  /** What it is wired to. */
  wiredTo: string
}

/** Each panel pin's marking on the common modules. */
const MARKINGS = {
  pcd8544: { sck: "CLK", mosi: "DIN", cs: "CE", dc: "DC", reset: "RST", light: "LIGHT" },
  st7789: { sck: "SCK", mosi: "MOSI", cs: "CS", dc: "DC", reset: "RST", light: "BL" },
  oled: { sda: "SDA", scl: "SCL" },
}

/** Every pin that a board names. */
export function pinUses(board: BoardDescription): PinUse[] {
  const uses: PinUse[] = []
  const add = (pin: unknown, field: string, wiredTo: string): void => {
    if (typeof pin === "number") uses.push({ pin, field, wiredTo })
  }
  for (const [name, marking] of Object.entries(MARKINGS[board.panel.kind])) {
    add((board.panel as Record<string, unknown>)[name], `panel.${name}`, `panel ${marking}`)
  }
  const { pause = [], ...directions } = board.buttons
  for (const [name, pin] of Object.entries(directions))
    add(pin, `buttons.${name}`, `${name} button`)
  for (const pin of pause) add(pin, "buttons.pause", "pause button")
  add(board.buzzer, "buzzer", "buzzer +")
  add(board.cable, "cable", "link cable")
  add(board.spare, "spare", "(leave free)")
  return uses
}

export function pinName(board: BoardDescription, pin: number): string {
  return moduleOf(board).pinPrefix + pin
}

/** The pins that the program itself sets high and low. */
export function drivenPins({ panel }: BoardDescription): number[] {
  if (panel.kind === "oled") return []
  return [panel.cs, panel.dc, panel.reset, panel.light].filter((pin) => pin !== undefined)
}
