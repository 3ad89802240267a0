import { PNG } from "pngjs"
import { UserError } from "../../lib/errors"
import { displayPath, readBytes } from "../files"
import { plainName, stemOf } from "./names"
import { essentialChunks } from "./png-chunks"
import { type Drawing, drawingOf } from "./sheet"
import { checkSize, type Sprite } from "./sprites"

/** The size of a strip's frames, at the end of its name: `ship.8x6.png`. */
const FRAME_SIZE = /[-_. ](\d+)[x×](\d+)$/i
/** How far from black, white, solid or see-through a pixel may be, out of 255, without remark. */
const TOLERANCE = 40

export function hasFrameSize(file: string): boolean {
  return FRAME_SIZE.test(stemOf(file))
}

export function pngName(file: string): string {
  return plainName(stemOf(file).replace(FRAME_SIZE, ""))
}

/** A picture, or a strip's frames from left to right and then downwards. */
export function readPng(file: string, warn: (warning: string) => void): Sprite {
  const place = displayPath(file)
  const name = pngName(file)
  const png = openPng(file, warn)
  const [width, height] = FRAME_SIZE.exec(stemOf(file))?.slice(1).map(Number) ?? [
    png.width,
    png.height,
  ]
  if (png.width % width !== 0 || png.height % height !== 0) {
    throw new UserError(
      `${place}: the picture is ${png.width}×${png.height}, which is no whole number of ` +
        `${width}×${height} frames. Change its size, or the size in its name.`,
    )
  }
  checkSize(name, width, height, place)

  const frames: Drawing[] = []
  for (let top = 0; top < png.height; top += height) {
    for (let left = 0; left < png.width; left += width) {
      frames.push(png.cut(left, top, width, height))
    }
  }
  return { name, frames, place }
}

export interface Picture {
  width: number
  height: number
  cut(left: number, top: number, width: number, height: number): Drawing
}

/** Dark pixels are ink. `clearColour`, such as `#ff00ff`, is one that counts as transparent. */
export function openPng(file: string, warn: (warning: string) => void, clearColour = ""): Picture {
  const place = displayPath(file)
  const png = decode(readBytes(file), place)
  const clear = parseInt(clearColour.slice(-6), 16)
  let hasWarned = false
  const pixelAt = (x: number, y: number): string => {
    const at = (y * png.width + x) * 4
    const [red, green, blue, alpha] = png.data.subarray(at, at + 4)
    if (png.data.readUIntBE(at, 3) === clear) return "-"
    const isBlack = Math.max(red, green, blue) <= TOLERANCE
    const isWhite = Math.min(red, green, blue) >= 255 - TOLERANCE
    const isPlain = alpha <= TOLERANCE || (alpha >= 255 - TOLERANCE && (isBlack || isWhite))
    if (!isPlain && !hasWarned) {
      hasWarned = true
      warn(
        `${place}: the picture has colour or grey, first at ${x},${y}. Its dark pixels ` +
          "become ink and its light ones blank. Draw it in black, white and transparent.",
      )
    }
    if (alpha < 128) return "-"
    return 0.3 * red + 0.59 * green + 0.11 * blue < 128 ? "#" : "."
  }
  return {
    width: png.width,
    height: png.height,
    cut: (left, top, width, height) =>
      drawingOf(width, height, (x, y) => pixelAt(left + x, top + y)),
  }
}

function decode(bytes: Buffer, place: string): PNG {
  try {
    return PNG.sync.read(essentialChunks(bytes))
  } catch {
    throw new UserError(`${place}: the file is not a PNG, or is damaged. Export it as PNG again.`)
  }
}
