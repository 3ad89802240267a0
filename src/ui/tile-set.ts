import { Image } from "@devicescript/graphics"
import { Cover } from "../core/art-format"
import { allocImage, screen } from "./screen"
import { frameCount, framesOf } from "./sprite"

/** Read as a one-bit image, a map has eight pixels down to a tile. */
export const TILE_BITS = 8
const TILE_KINDS = 256

export type Draw = (image: Image, x: number, y: number) => void

/** A sprite, made ready to be drawn as tiles. */
export interface TileSet {
  sprite: Buffer
  width: number
  height: number
  /** Whether a screen of these is at most a block, as src/ui/tile-map.ts draws it. */
  isOneBlock: boolean
  draw: Draw
  images?: Image[]
  /** For small tiles: see src/ui/small-tiles.ts. */
  picture?: Picture
}

/** The ink of a screen of small tiles, and what it is drawn from. */
export interface Picture {
  ink: Image
  /** One row of it. */
  row: Image
  tiles: Image
  /** Each tile's columns, a character each. */
  columns: string[]
}

export function tileSetOf(sprite: Buffer): TileSet {
  const width = sprite[0]
  const height = sprite[1] & 63
  const draw = sprite[1] < Cover.Ink ? screen.drawImage : screen.drawTransparentImage
  return { sprite, width, height, isOneBlock: width >= 8 && height >= 4, draw }
}

/** An image for every tile that a map can hold. One that has no frame has no ink. */
export function imagesOf({ sprite, width, height }: TileSet): Image[] {
  // Tile 0 needs an image of no size, which the VM refuses. This size overflows to 0×0 within it.
  const nothing = allocImage(1 << 19, 1 << 16, 1, sprite)
  return byTile(nothing, framesOf(sprite, tileCount(sprite)), allocImage(width, height, 1))
}

export function tileCount(sprite: Buffer): number {
  return Math.min(frameCount(sprite), TILE_KINDS - 1)
}

/** A list with an entry for every tile: `none` for tile 0, then the frames, then `blank`. */
export function byTile<T>(none: T, frames: T[], blank: T): T[] {
  const all = [none]
  all.pushRange(frames)
  const blanks = [blank]
  while (blanks.length < TILE_KINDS) blanks.pushRange(blanks)
  all.pushRange(blanks.slice(all.length))
  // A copy has no room to spare.
  return all.slice(0)
}
