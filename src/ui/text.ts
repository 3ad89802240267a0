import { Image } from "@devicescript/graphics"
import { SCREEN_WIDTH } from "../core/machine"
import { TEXT_FONT } from "../generated/fonts"
import { screen } from "./screen"

export const LINE_HEIGHT = 8

/** Which end of the text `x` is, in halves of its width. */
export enum Align {
  Left,
  Centre,
  Right,
}

const SPACE = 32
/** The advance of "\n" in every font: wide enough to end a line without a test of its own. */
const LINE_BREAK = 255

const line = Buffer.alloc(SCREEN_WIDTH + 8)
let lineEnd: number

/** Text as `drawLine` takes it: a byte a character, ending in a line break. ASCII only. */
export function textBytes(text: string): Buffer {
  return Buffer.from(text + "\n")
}

/** Draws one line over whatever was there. */
export function drawText(
  text: string,
  x: number,
  y: number,
  font = TEXT_FONT,
  align = Align.Left,
): void {
  const width = setLine(textBytes(text), 0, font, SCREEN_WIDTH) % LINE_BREAK
  drawSetLine(width, font, x - ((width * align) >> 1), y)
}

/** Draws as many words from `from` on as fit in `room` pixels, and returns where the rest begins. */
export function drawLine(text: Buffer, from: number, x: number, y: number, room: number): number {
  let width = setLine(text, from, TEXT_FONT, room)
  let rest = lineEnd
  if (width >= LINE_BREAK) width -= LINE_BREAK
  else {
    // A negative end makes indexOf search backwards. A word too long for any line is cut.
    const space = text.indexOf(SPACE, from + 1, -rest)
    const end = space < 0 ? rest - 1 : space
    for (let at = end; at < rest; at += 1) width -= TEXT_FONT[text[at]]
    rest = space < 0 ? end : end + 1
  }
  drawSetLine(width, TEXT_FONT, x, y)
  return rest
}

/**
 * Copies glyphs into `line` until one passes `room`, and returns their width. A column of a glyph
 * is one byte, so this is a third of the cost of drawing each as an image.
 */
function setLine(text: Buffer, at: number, font: Buffer, room: number): number {
  const copy = line.blitAt
  let x = 0
  while (x <= room) {
    const code = text[at]
    copy(x, font, code << 3, 8)
    x += font[code]
    at += 1
  }
  lineEnd = at
  return x
}

function drawSetLine(width: number, font: Buffer, x: number, y: number): void {
  if (width) screen.drawImage(Image.alloc(width, font[0], 1, line), x, y)
}
