import { FontByte, LINE_BREAK } from "../core/font-format"
import { SCREEN_WIDTH } from "../core/machine"
import { BEYOND_ASCII, TEXT_FONT } from "../generated/fonts"
import { allocImage, screen } from "./screen"
import { restOfText, setUtf8Line } from "./utf8-text"

export const LINE_HEIGHT = 8

/** Which end of the text `x` is, in halves of its width. */
export enum Align {
  Left,
  Centre,
  Right,
}

const SPACE = 32

const line = Buffer.alloc(SCREEN_WIDTH + 8)
// Looked up once, because they run for every letter or line.
const copyToLine = line.blitAt
const rotateLine = line.rotate
const drawImage = screen.drawImage
const toBytes = Buffer.from
/** Where `setLine` starts in a text, and then the first character that it did not reach. */
let lineEnd: number

// The start of a word that did not fit stays in `line`, so that the next line need not set it again.
let carriedText: Buffer
let carriedFrom: number
let carriedWidth: number

/** Text as `drawLine` takes it: UTF-8, ending in a line break. */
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
  const width = setText(text, font)
  if (width) {
    drawImage(allocImage(width, font[FontByte.Height], 1, line), x - ((width * align) >> 1), y)
  }
}

/** As much of the start of some text beyond ASCII as fits in `room` pixels. */
export function cutToFit(text: string, room: number): string {
  carriedText = null
  const bytes = textBytes(text)
  setUtf8Line(copyToLine, bytes, 0, TEXT_FONT, room, true)
  return bytes.slice(0, restOfText).toString().trim()
}

/** Draws as many words from `from` on as fit in `room` pixels, and returns where the rest begins. */
export function drawLine(
  text: Buffer,
  from: number,
  x: number,
  y: number,
  room: number,
  storyFont?: Buffer,
): number {
  // Unless this is set, all stories share the text font.
  const font = BEYOND_ASCII ? (storyFont ?? TEXT_FONT) : TEXT_FONT
  if (BEYOND_ASCII) {
    if (font[FontByte.IsUtf8]) {
      carriedText = null
      drawSetLine(setUtf8Line(copyToLine, text, from, font, room, true), x, y)
      return restOfText
    }
  }
  if (text !== carriedText || from !== carriedFrom) {
    lineEnd = from
    carriedWidth = 0
  }
  let width = setLine(text, carriedWidth, font, room)
  let gap = LINE_BREAK
  carriedText = text
  carriedFrom = lineEnd
  carriedWidth = 0
  if (width < LINE_BREAK) {
    // A negative end makes indexOf search backwards. A word too long for any line is cut.
    const space = text.indexOf(SPACE, from + 1, -lineEnd)
    if (space < 0) {
      carriedFrom -= 1
      gap = 0
    } else {
      carriedFrom = space + 1
      gap = font[SPACE]
    }
    for (let at = carriedFrom; at < lineEnd; at += 1) carriedWidth += font[text[at]]
    width -= carriedWidth
  }
  drawSetLine(width - gap, x, y)
  rotateLine(width)
  return carriedFrom
}

/** Sets a text's first line, and returns its width. */
function setText(text: string, font: Buffer): number {
  carriedText = null
  if (BEYOND_ASCII) return setUtf8Line(copyToLine, textBytes(text), 0, font, SCREEN_WIDTH, false)
  lineEnd = 0
  return setLine(toBytes(text + "\n"), 0, font, SCREEN_WIDTH) % LINE_BREAK
}

/**
 * Copies glyphs into `line` from `x` until one passes `room`, and returns where they end. A column of a glyph
 * is one byte, so this is a third of the cost of drawing each as an image.
 */
function setLine(text: Buffer, x: number, font: Buffer, room: number): number {
  while (x <= room) {
    const code = text[lineEnd]
    copyToLine(x, font, code << 3, 8)
    x += font[code]
    lineEnd += 1
  }
  return x
}

function drawSetLine(width: number, x: number, y: number): void {
  if (width) drawImage(allocImage(width, LINE_HEIGHT, 1, line), x, y)
}
