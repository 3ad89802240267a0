import { Image } from "@devicescript/graphics"
import { SCREEN_WIDTH } from "../core/machine"
import { TEXT_FONT } from "../generated/fonts"
import { allocImage, screen } from "./screen"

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
// Looked up once, because they run for every letter or line.
const copyToLine = line.blitAt
const rotateLine = line.rotate
const drawImage = screen.drawImage
const toBytes = Buffer.from
/** The first character that `setLine` did not reach. */
let lineEnd: number

// The start of a word that did not fit stays in `line`, so that the next line need not set it again.
let carriedText: Buffer
let carriedFrom: number
let carriedWidth: number

/** Text as `drawLine` takes it: a byte a character, ending in a line break. ASCII only. */
export function textBytes(text: string): Buffer {
  return toBytes(text + "\n")
}

/** Draws one line over whatever was there. */
export function drawText(
  text: string,
  x: number,
  y: number,
  font = TEXT_FONT,
  align = Align.Left,
): void {
  const width = setLine(toBytes(text + "\n"), 0, 0, font, SCREEN_WIDTH) % LINE_BREAK
  if (width) drawImage(allocImage(width, font[0], 1, line), x - ((width * align) >> 1), y)
}

/** A line as a picture of its own, for one that is drawn often. */
export function pictureOfText(text: string, font: Buffer): Image {
  const width = setLine(textBytes(text), 0, 0, font, SCREEN_WIDTH) % LINE_BREAK
  return allocImage(width, font[0], 1, line).clone()
}

/** Draws as many words from `from` on as fit in `room` pixels, and returns where the rest begins. */
export function drawLine(text: Buffer, from: number, x: number, y: number, room: number): number {
  if (text !== carriedText || from !== carriedFrom) {
    lineEnd = from
    carriedWidth = 0
  }
  let width = setLine(text, lineEnd, carriedWidth, TEXT_FONT, room)
  if (width >= LINE_BREAK) {
    drawSetLine(width - LINE_BREAK, x, y)
    return lineEnd
  }
  // A negative end makes indexOf search backwards. A word too long for any line is cut.
  const space = text.indexOf(SPACE, from + 1, -lineEnd)
  carriedFrom = space < 0 ? lineEnd - 1 : space + 1
  carriedWidth = 0
  for (let at = carriedFrom; at < lineEnd; at += 1) carriedWidth += TEXT_FONT[text[at]]
  width -= carriedWidth
  drawSetLine(space < 0 ? width : width - TEXT_FONT[SPACE], x, y)
  rotateLine(width)
  carriedText = text
  return carriedFrom
}

/**
 * Copies glyphs into `line` from `x` until one passes `room`, and returns where they end. A column of a glyph
 * is one byte, so this is a third of the cost of drawing each as an image.
 */
function setLine(text: Buffer, at: number, x: number, font: Buffer, room: number): number {
  carriedText = null
  while (x <= room) {
    const code = text[at]
    copyToLine(x, font, code << 3, 8)
    x += font[code]
    at += 1
  }
  lineEnd = at
  return x
}

function drawSetLine(width: number, x: number, y: number): void {
  if (width) drawImage(allocImage(width, LINE_HEIGHT, 1, line), x, y)
}
