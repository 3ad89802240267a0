import { quote, UserError } from "../../lib/errors"
import { Cover } from "../../src/core/art-format"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { type Drawing, packColumns, readSheet } from "./sheet"
import { checkTableSize, TABLE_LIMITS } from "./table-size"

/** A sprite's width is one byte. */
export const WIDEST_BACKDROP = 255

export interface Sprite {
  name: string
  frames: Drawing[]
  /** The file, and the line if it has lines, for messages. */
  place: string
}

/** A sprite in the form that src/core/art-format.ts describes. */
export function packSprite(frames: Drawing[]): Uint8Array {
  const has = (pixel: string): boolean => frames.flat().some((row) => row.includes(pixel))
  const cover = !has("-") ? Cover.Whole : has(".") ? Cover.Mask : Cover.Ink
  const solid = (frame: Drawing): Drawing => frame.map((row) => row.replaceAll(".", "#"))
  const images = cover === Cover.Mask ? frames.flatMap((frame) => [frame, solid(frame)]) : frames
  const [width, height] = [frames[0][0].length, frames[0].length]
  return Uint8Array.from([width, height + cover, ...images.flatMap(packColumns)])
}

export function checkSpriteBytes(name: string, packed: Uint8Array, place: string): void {
  checkTableSize(
    `${place}: the sprite ${quote(name)}`,
    packed.length,
    TABLE_LIMITS.any,
    "Share its frames between several sprites.",
  )
}

/** Refuses a picture that is larger than the screen, unless it is a backdrop and only wider. */
export function checkSize(name: string, width: number, height: number, place: string): void {
  const isBackdrop = /(^|-)backdrop$/.test(name)
  const widest = isBackdrop ? WIDEST_BACKDROP : SCREEN_WIDTH
  if (width <= widest && height <= SCREEN_HEIGHT) return
  throw new UserError(
    `${place}: the sprite ${quote(name)} is ${width}×${height}, larger than ` +
      `${isBackdrop ? "a backdrop can be" : "the screen"}. Keep it within ${widest}×${SCREEN_HEIGHT}.`,
  )
}

/** The sprites of one sheet. A name that comes again adds frames. */
export function readSpriteSheet(file: string, pixels?: string): Sprite[] {
  const sprites = new Map<string, Sprite>()
  for (const { names, drawings, place } of readSheet(file, pixels)) {
    const name = names.join(" ")
    const fail = (problem: string): never => {
      throw new UserError(`${place}: the sprite ${quote(name)} ${problem}`)
    }
    if (!/^[a-z][a-z0-9-]*$/.test(name)) fail("needs a name of small letters, digits and dashes.")
    const sprite = sprites.get(name) ?? { name, frames: [], place }
    sprite.frames.push(...drawings)
    const sizes = new Set(sprite.frames.map((frame) => `${frame[0].length}×${frame.length}`))
    if (sizes.size > 1) fail(`has frames of ${[...sizes].join(" and ")}. Make them one size.`)
    checkSize(name, drawings[0][0].length, drawings[0].length, place)
    sprites.set(name, sprite)
  }
  return [...sprites.values()]
}

/** The sprites in some sheets of ink and blank alone, packed, by name. */
export function readSprites(files: string[]): Map<string, Uint8Array> {
  const sprites = new Map<string, Uint8Array>()
  for (const { name, frames, place } of files.flatMap((file) => readSpriteSheet(file))) {
    if (sprites.has(name)) {
      throw new UserError(`${place}: the sprite ${quote(name)} is in another file too. Rename one.`)
    }
    const packed = packSprite(frames)
    checkSpriteBytes(name, packed, place)
    sprites.set(name, packed)
  }
  return sprites
}
