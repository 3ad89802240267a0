import { CONTRAST_LEVELS } from "../../src/core/machine"
import { LCD_GREENS } from "../host/frame"
import type { PanelState } from "../host/handheld"

/** Red, green and blue for the two states of a pixel. */
export type Palette = typeof LCD_GREENS

export const PALETTES = new Map<string, Palette>([
  ["Green", LCD_GREENS],
  ["Amber", { blank: [0xf0, 0xb4, 0x4c], ink: [0x38, 0x1e, 0x08] }],
  ["Paper", { blank: [0xf2, 0xf1, 0xea], ink: [0x10, 0x10, 0x12] }],
  ["Night", { blank: [0x0b, 0x14, 0x20], ink: [0x9c, 0xd8, 0xff] }],
])

const BLACK = [0, 0, 0]
const MIDDLE = CONTRAST_LEVELS / 2

/** As on a real LCD, too little contrast fades the ink and too much darkens the blank pixels. */
export function asShown({ blank, ink }: Palette, panel: PanelState): Palette {
  const excess = (panel.contrast - MIDDLE) / MIDDLE
  const darkness = panel.awake ? (panel.backlight ? 0 : 0.25) : 0.82
  return {
    blank: mix(mix(blank, ink, Math.max(0, excess) * 0.5), BLACK, darkness),
    ink: mix(mix(ink, blank, Math.max(0, -excess) * 0.75), BLACK, darkness),
  }
}

export function cssColour(colour: number[]): string {
  return `rgb(${colour.join(" ")})`
}

function mix(from: number[], to: number[], share: number): number[] {
  return from.map((value, index) => Math.round(value + (to[index] - value) * share))
}
